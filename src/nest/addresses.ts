// Finds where in a tree a definition or an FSM is nested.
import {
  Order,
  Slot,
  attach,
  quote,
  type Extra,
  type Graph,
  type Machine,
  type Node,
  type Visit,
} from '../seam/index.js';
import { families, regionsOf, visitAbove, type Region } from './tree.js';

/** One level down: a state, and one of its regions. */
export interface Leg {
  readonly node: Node;
  readonly region: Region;
}

/** A machine, as the way down to it from the machine of the visit `top`. */
export interface Address {
  readonly top: Visit;
  readonly legs: readonly Leg[];
}

/** Rises when a graph that has been searched gains or loses a region. */
let edition = 0;
/** The ways down from a graph to each that was looked for, as of an edition. */
const searches = /* @__PURE__ */ new Slot<Graph, { edition: number; ways: Map<Graph, Leg[][]> }>();
/** On a root: how many changes its tree has made. */
const changeCounts = /* @__PURE__ */ new Slot<Machine, number>();

const outdating: Extra = {
  order: Order.Child,
  spreads: true,
  nested() {
    edition++;
  },
  changed({ root }) {
    changeCounts.set(root, (changeCounts.get(root) ?? 0) + 1);
  },
};

/** A number that stays the same for as long as a search of this tree would find the same. */
export function revisionOf({ root }: Machine): number {
  return edition + (changeCounts.get(root) ?? 0);
}

/** The shortest ways down from one graph to another. The way to itself has no legs. */
export function waysDown(top: Graph, wanted: Graph): Leg[][] {
  let search = searches.get(top);
  if (search?.edition !== edition) {
    attach(top, outdating);
    search = searches.set(top, { edition, ways: new Map<Graph, Leg[][]>() });
  }
  const ways = search.ways.get(wanted) ?? (top === wanted ? [[]] : waysThroughRegions(top, wanted));
  search.ways.set(wanted, ways);
  return ways;
}

function waysThroughRegions(top: Graph, wanted: Graph): Leg[][] {
  const ways = [...top.nodes.values()].flatMap((node) =>
    regionsOf(node).flatMap((region) =>
      waysDown(region.graph, wanted).map((rest) => [{ node, region }, ...rest]),
    ),
  );
  const fewest = ways.reduce((least, { length }) => Math.min(least, length), Infinity);
  return ways.filter(({ length }) => length === fewest);
}

/** A visit, and then those around it. */
export function lineageOf(visit: Visit): Visit[] {
  const above = visitAbove(visit.machine);
  return above ? [visit, ...lineageOf(above)] : [visit];
}

/** The visit that one of a visit's regions is in, if it runs. */
export function visitBelow(visit: Visit, region: Region): Visit | undefined {
  const family = families.get(visit);
  return family?.children[family.regions.indexOf(region)]?.visit;
}

/**
 * The place of a graph that is nearest to a visit, in levels up plus levels down, and among equals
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
    `a jump cannot tell which state is meant, as ${titleOf(wanted)} is nested in ${nearest.length} places, under ${[...paths].join(' and ')}. Give each place a definition of its own.`,
  );
}

export function notInTree(graph: Graph, wanted: Graph): Error {
  const problem = `a jump cannot reach its target, as ${titleOf(wanted)} is not in this tree.`;
  return graph.error('invalid-nesting', `${problem} Nest it first.`);
}

function isActive({ top, legs }: Address): boolean {
  let visit: Visit | undefined = top;
  for (const { node, region } of legs)
    visit = visit?.node === node ? visitBelow(visit, region) : undefined;
  return visit !== undefined;
}

function titleOf({ options: { name } }: Graph): string {
  return name === undefined ? 'its machine' : quote(name);
}

/** The states above a place, from the root down. */
function pathTo({ top, legs }: Address): string {
  const above = lineageOf(top).slice(1).reverse();
  return quote([...above, ...legs].map(({ node }) => node.name).join('/'));
}
