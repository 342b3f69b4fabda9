// Finds where in a tree a definition or an FSM is nested.
import { quote, type Graph, type Machine, type Node, type Visit } from '../seam/index.js';
import { offspring } from './children.js';
import { regionsOf, type Region } from './tree.js';

/** One level down: a state, and one of its regions. */
export interface Leg {
  readonly node: Node;
  readonly region: Region;
}

/** A machine, as the way down to it from another. */
export interface Place {
  readonly top: Machine;
  readonly legs: readonly Leg[];
}

/** The shortest ways down from one graph to another. The way to itself has no legs. */
export function waysDown(top: Graph, wanted: Graph): Leg[][] {
  const seen = new Set<Graph>();
  let level = [{ graph: top, legs: [] as Leg[] }];
  while (level.length) {
    const found = level.filter(({ graph }) => graph === wanted);
    if (found.length) return found.map(({ legs }) => legs);
    for (const { graph } of level) seen.add(graph);
    level = level.flatMap(({ graph, legs }) =>
      [...graph.nodes.values()].flatMap((node) =>
        regionsOf(node)
          .filter((region) => !seen.has(region.graph))
          .map((region) => ({ graph: region.graph, legs: [...legs, { node, region }] })),
      ),
    );
  }
  return [];
}

/**
 * The place of a graph that is nearest to a visit, in levels up plus levels down, and among equals
 * the active one. `lineage` is the visit, and then those around it.
 */
export function locate(lineage: readonly Visit[], wanted: Graph): Place {
  const places = lineage.flatMap(({ machine: top }, up) =>
    waysDown(top.graph, wanted).map((legs) => ({ top, legs, distance: up + legs.length })),
  );
  const least = Math.min(...places.map(({ distance }) => distance));
  const nearest = places.filter(({ distance }) => distance === least);
  const [only, other] = nearest.length > 1 ? nearest.filter(isActive) : nearest;
  if (only && !other) return only;

  const { graph } = (lineage[0] as Visit).machine;
  const name = wanted.options.name === undefined ? 'its machine' : quote(wanted.options.name);
  const paths = nearest.map(({ legs }) => quote(legs.map(({ node }) => node.name).join('/')));
  throw graph.error(
    'invalid-nesting',
    nearest.length
      ? `a jump cannot tell which state is meant, as ${name} is nested under ${paths.join(' and ')}. Give each place a definition of its own.`
      : `a jump cannot reach its target, as ${name} is not in this tree. Nest it first.`,
  );
}

function isActive({ top, legs }: Place): boolean {
  let machine: Machine | undefined = top;
  for (const { node, region } of legs)
    machine = machine?.visit?.node === node ? offspring.get(machine)?.get(region) : undefined;
  return !!machine?.running;
}
