// Finds where in a tree a definition or an FSM is nested.
import { Slot, quote, type Graph, type Visit } from '../seam/index.js';
import { editionOf } from './revision.js';
import { childIn, legsIn, visitAbove, type Leg } from './tree.js';

/** A machine, as the way down to it from the machine of the visit `top`. */
export interface Address {
  readonly top: Visit;
  readonly legs: readonly Leg[];
}

/** How to get down from one graph to each of those inside it, as of an edition. */
interface Survey {
  readonly edition: number;
  readonly approaches: ReadonlyMap<Graph, Approach>;
}

/** The last legs of the shortest ways down to a graph, and once they were asked for, those ways. */
interface Approach {
  readonly depth: number;
  readonly lastLegs: { readonly from: Approach; readonly leg: Leg }[];
  ways?: Leg[][];
}

const surveys = /* @__PURE__ */ new Slot<Graph, Survey>();

/** The shortest ways down from one graph to another. The way to itself has no legs. */
export function waysDown(top: Graph, wanted: Graph): Leg[][] {
  const edition = editionOf(top);
  let survey = surveys.get(top);
  if (survey?.edition !== edition) {
    survey = surveys.set(top, { edition, approaches: approachesFrom(top) });
  }
  const approach = survey.approaches.get(wanted);
  return approach ? waysTo(approach) : [];
}

/** One search, breadth first, serves every graph that will be looked for. */
function approachesFrom(top: Graph): Map<Graph, Approach> {
  const approaches = new Map<Graph, Approach>([[top, { depth: 0, lastLegs: [], ways: [[]] }]]);
  for (const [graph, from] of approaches) {
    const depth = from.depth + 1;
    for (const leg of legsIn(graph)) {
      const approach = approaches.get(leg.region.graph) ?? { depth, lastLegs: [] };
      approaches.set(leg.region.graph, approach);
      if (approach.depth === depth) approach.lastLegs.push({ from, leg });
    }
  }
  return approaches;
}

function waysTo(approach: Approach): Leg[][] {
  return (approach.ways ??= approach.lastLegs.flatMap(({ from, leg }) =>
    waysTo(from).map((way) => [...way, leg]),
  ));
}

/** A visit, and then those around it. */
export function lineageOf(visit: Visit): Visit[] {
  const above = visitAbove(visit.machine);
  return above ? [visit, ...lineageOf(above)] : [visit];
}

/**
 * The address of a graph that is nearest to a visit, in levels up plus levels down, and among equals
 * the active one.
 */
export function locate(source: Visit, wanted: Graph): Address {
  let nearest: Address[] = [];
  let least = Infinity;
  lineageOf(source).forEach((top, up) => {
    for (const legs of waysDown(top.machine.graph, wanted)) {
      if (up + legs.length > least) return;
      if (up + legs.length < least) nearest = [];
      least = up + legs.length;
      nearest.push({ top, legs });
    }
  });
  const [only, other] = nearest.length > 1 ? nearest.filter(isActive) : nearest;
  if (only && !other) return only;

  const { graph } = source.machine;
  if (!nearest.length) throw notInTree(graph, wanted);
  const paths = new Set(nearest.map(pathTo));
  throw graph.error(
    'invalid-nesting',
    `a jump cannot tell which state is meant, as ${titleOf(wanted)} is nested in ${nearest.length} places, under ${Array.from(paths).join(' and ')}. Give each place a definition of its own.`,
  );
}

export function notInTree(graph: Graph, wanted: Graph): Error {
  const problem = `a jump cannot reach its target, as ${titleOf(wanted)} is not in this tree.`;
  return graph.error('invalid-nesting', `${problem} Nest it first.`);
}

function isActive({ top, legs }: Address): boolean {
  let visit: Visit | undefined = top;
  for (const { node, region } of legs)
    visit = visit?.node === node ? childIn(visit, region)?.visit : undefined;
  return visit !== undefined;
}

function titleOf({ options: { name } }: Graph): string {
  return name === undefined ? 'its machine' : quote(name);
}

/** The states above an address, from the root down. */
function pathTo({ top, legs }: Address): string {
  const above = lineageOf(top).slice(1).reverse();
  return quote([...above, ...legs].map(({ node }) => node.name).join('/'));
}
