// Which state of a tree is meant by a name or a path.
import {
  childrenOf,
  legsIn,
  regionsOf,
  spawnedChildren,
  type Leg,
  type Region,
} from '../../nest/internal.js';
import {
  idForKey,
  quote,
  type Graph,
  type Machine,
  type Node,
  type StateId,
} from '../../seam/index.js';
import { sitesMeant } from '../sites.js';

/** A state, and the way down to its machine. */
export interface Location {
  readonly legs: readonly Leg[];
  readonly target: Node;
}

/** The machine's own state comes first, then a path, then an active child's state, then any. */
export function locate(machine: Machine, to: StateId): Location {
  const { graph } = machine;
  const own = graph.nodes.has(to) || graph.rows?.has(String(to));
  const inner = own
    ? undefined
    : (byPath(graph, String(to)) ?? amongActive(machine, to) ?? amongAll(graph, to, new Set()));
  return inner ?? { legs: [], target: nodeFor(graph, to) };
}

/** A state of any machine in the tree, as the way down to it from the root. */
export function locateInTree(machine: Machine, graph: Graph, node: Node): Location {
  const sites = sitesMeant(machine, graph);
  const [site, other] = sites;
  if (site && !other) return { legs: site.legs, target: node };
  const places = sites.map(({ legs }) => quote(legs.map((leg) => leg.node.name).join('/')));
  throw machine.graph.error(
    'invalid-nesting',
    site
      ? `the machine of ${quote(node.name)} is nested under ${places.join(' and ')}. Name the state by its path.`
      : `the machine of ${quote(node.name)} is not in this tree. Nest it first.`,
  );
}

function below(leg: Leg, { legs, target }: Location): Location {
  return { legs: [leg, ...legs], target };
}

/** Refuses an unknown state. For one that is valid but new, it makes a stand-in and adds nothing. */
function nodeFor(graph: Graph, id: StateId): Node {
  return graph.nodes.get(id) ?? { ...graph.find(id), id, name: String(id) };
}

function known(graph: Graph, id: StateId): Location | undefined {
  const target =
    graph.nodes.get(id) ?? Array.from(graph.nodes.values()).find(({ name }) => name === id);
  return target && { legs: [], target };
}

/** A name may hold a slash itself, so a path is matched against the names rather than split. */
function byPath(graph: Graph, path: string): Location | undefined {
  for (const node of graph.nodes.values()) {
    const prefix = [`${node.name}/`, `${node.id}/`].find((start) => path.startsWith(start));
    const regions = regionsOf(node);
    if (prefix === undefined || !regions[0]) continue;
    const rest = path.slice(prefix.length);
    for (const region of regions) {
      const found = known(region.graph, idForKey(region.graph, rest)) ?? byPath(region.graph, rest);
      if (found) return below({ node, region }, found);
    }
    const region = regions.find((one) => !one.graph.isComplete && !one.graph.rows) ?? regions[0];
    const unseen = nodeFor(region.graph, idForKey(region.graph, rest));
    return { legs: [{ node, region }], target: unseen };
  }
  return undefined;
}

function amongActive(machine: Machine, to: StateId): Location | undefined {
  const node = machine.visit?.node;
  if (!node) return undefined;
  for (const region of regionsOf(node)) {
    const child = activeChild(machine, region);
    const found = child && (known(child.graph, to) ?? amongActive(child, to));
    if (found) return below({ node, region }, found);
  }
  return undefined;
}

/** `searched` keeps a definition that is nested in many places from being searched in each. */
function amongAll(graph: Graph, to: StateId, searched: Set<Graph>): Location | undefined {
  if (searched.has(graph)) return undefined;
  searched.add(graph);
  for (const leg of legsIn(graph)) {
    const found = known(leg.region.graph, to) ?? amongAll(leg.region.graph, to, searched);
    if (found) return below(leg, found);
  }
  return undefined;
}

/** The child that runs in a region of the machine's current state. */
export function activeChild(machine: Machine, region: Region): Machine | undefined {
  const child = spawnedChildren.get(machine)?.get(region);
  return child && childrenOf(machine.visit).includes(child) ? child : undefined;
}
