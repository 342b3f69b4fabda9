// Which state of a tree is meant by a name or a path.
import {
  childrenOf,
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

/** A state, and if the one that is meant lies inside it, the way further down. */
export interface Level {
  readonly graph: Graph;
  readonly node: Node;
  readonly below?: Level & { readonly region: Region };
}

/** The machine's own state comes first, then a path, then an active child's state, then any. */
export function locate(machine: Machine, to: StateId): Level {
  const { graph } = machine;
  const own = graph.nodes.has(to) || graph.rows?.has(String(to));
  const inner = own
    ? undefined
    : (byPath(graph, String(to)) ?? amongActive(machine, to) ?? amongAll(graph, to, new Set()));
  return inner ?? { graph, node: nodeFor(graph, to) };
}

/** A state of any machine in the tree, as the way down to it from the root. */
export function locateInTree(machine: Machine, graph: Graph, node: Node): Level {
  const sites = sitesMeant(machine, graph);
  const [site, other] = sites;
  if (site && !other) return levelAlong(site.top, site.legs, node);
  const places = sites.map(({ legs }) => quote(legs.map((leg) => leg.node.name).join('/')));
  throw machine.graph.error(
    'invalid-nesting',
    site
      ? `the machine of ${quote(node.name)} is nested under ${places.join(' and ')}. Name the state by its path.`
      : `the machine of ${quote(node.name)} is not in this tree. Nest it first.`,
  );
}

function levelAlong(graph: Graph, [leg, ...rest]: readonly Leg[], target: Node): Level {
  if (!leg) return { graph, node: target };
  const { node, region } = leg;
  return { graph, node, below: { ...levelAlong(region.graph, rest, target), region } };
}

/** Refuses an unknown state. For one that is valid but new, it makes a stand-in and adds nothing. */
function nodeFor(graph: Graph, id: StateId): Node {
  return graph.nodes.get(id) ?? { ...graph.find(id), id, name: String(id) };
}

function known(graph: Graph, id: StateId): Level | undefined {
  const node =
    graph.nodes.get(id) ?? Array.from(graph.nodes.values()).find(({ name }) => name === id);
  return node && { graph, node };
}

/** A name may hold a slash itself, so a path is matched against the names rather than split. */
function byPath(graph: Graph, path: string): Level | undefined {
  for (const node of graph.nodes.values()) {
    const prefix = [`${node.name}/`, `${node.id}/`].find((start) => path.startsWith(start));
    const regions = regionsOf(node);
    if (prefix === undefined || !regions[0]) continue;
    const rest = path.slice(prefix.length);
    for (const region of regions) {
      const below = known(region.graph, idForKey(region.graph, rest)) ?? byPath(region.graph, rest);
      if (below) return { graph, node, below: { ...below, region } };
    }
    const region = regions.find((one) => !one.graph.isComplete && !one.graph.rows) ?? regions[0];
    const unseen = nodeFor(region.graph, idForKey(region.graph, rest));
    return { graph, node, below: { graph: region.graph, node: unseen, region } };
  }
  return undefined;
}

function amongActive(machine: Machine, to: StateId): Level | undefined {
  const { graph, visit } = machine;
  if (!visit) return undefined;
  for (const region of regionsOf(visit.node)) {
    const child = activeChild(machine, region);
    const below = child && (known(child.graph, to) ?? amongActive(child, to));
    if (below) return { graph, node: visit.node, below: { ...below, region } };
  }
  return undefined;
}

/** `searched` keeps a definition that is nested in many places from being searched in each. */
function amongAll(graph: Graph, to: StateId, searched: Set<Graph>): Level | undefined {
  if (searched.has(graph)) return undefined;
  searched.add(graph);
  for (const node of graph.nodes.values()) {
    for (const region of regionsOf(node)) {
      const below = known(region.graph, to) ?? amongAll(region.graph, to, searched);
      if (below) return { graph, node, below: { ...below, region } };
    }
  }
  return undefined;
}

/** The child that runs in a region of the machine's current state. */
export function activeChild(machine: Machine, region: Region): Machine | undefined {
  const child = spawnedChildren.get(machine)?.get(region);
  return child && childrenOf(machine.visit).includes(child) ? child : undefined;
}
