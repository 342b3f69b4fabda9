// To a reload, a renamed state is one that has gone, and its machines go to the initial state.
// The playground knows better, and this leads them to the new name instead.
import { matchName } from '../../chart/index.js';
import { isDropped, isStranded, sections } from '../../chart/internal.js';
import { families, startedChildrenOf } from '../../nest/internal.js';
import {
  Order,
  Slot,
  Visit,
  attach,
  change,
  holdOf,
  type Cause,
  type Extra,
  type Graph,
  type Machine,
  type Node,
} from '../../seam/index.js';
import type { Rename } from './messages.js';

const RELOAD: Cause = { kind: 'reload' };

/** For each graph, the names that its states have been given. */
const newNames = /* @__PURE__ */ new Slot<Graph, Map<Node, string>>();

/** Where a machine was, and each of its children. */
interface Place {
  readonly visit: Visit;
  readonly inside: readonly (Place | undefined)[];
}

const following: Extra = {
  order: Order.Buffer, // Just before a reload's own turn.
  beforeTick(machine) {
    const place = isStranded(machine.visit as Visit) ? placeOf(machine) : undefined;
    if (place) takePlace(machine, place);
  },
};

/** Called before the chart is loaded, as a machine may be updated before an async `onEdit` ends. */
export function expectRenames(top: Graph, renames: readonly Rename[]): void {
  forgetUnused(top);
  for (const { within, from, to } of renames) {
    const graph = within.reduce<Graph | undefined>((outer, { state, region }) => {
      const parent = outer && nodeNamed(outer, state);
      return parent && sections.get(parent)?.regions?.[region]?.graph;
    }, top);
    const node = graph && nodeNamed(graph, from);
    if (!graph || !node) continue;
    (newNames.get(graph) ?? newNames.set(graph, new Map())).set(node, to);
    attach(graph, following);
  }
}

/** A state that is in the chart has no other name: that edit was refused, or undone. */
function forgetUnused(graph: Graph): void {
  for (const node of graph.nodes.values()) {
    if (!isDropped(node)) newNames.get(graph)?.delete(node);
    for (const region of sections.get(node)?.regions ?? []) forgetUnused(region.graph);
  }
}

function nodeNamed(graph: Graph, name: string): Node | undefined {
  const nodes = new Map(Array.from(graph.nodes.values()).map((node) => [node.name, node]));
  return nodes.get(matchName(name, Array.from(nodes.keys())) ?? name);
}

/** The state of a graph that a visit's state has become, over any number of edits. */
function heirOf({ machine, node }: Visit, graph: Graph): Node | undefined {
  const names = newNames.get(machine.graph);
  const line = new Set([node]);
  for (const forebear of line) {
    const name = names?.get(forebear);
    const heir = nodeNamed(graph, name ?? forebear.name);
    if (heir && !isDropped(heir)) return heir;
    if (heir) line.add(heir);
  }
  return undefined;
}

function placeOf(machine: Machine | undefined): Place | undefined {
  const visit = machine?.visit;
  return visit && { visit, inside: families.get(visit)?.children.map(placeOf) ?? [] };
}

/** The children of a renamed state are new machines, which begin as usual and are then moved. */
function takePlace(machine: Machine, { visit: old, inside }: Place): void {
  const heir = heirOf(old, machine.graph);
  if (!heir || !machine.visit || holdOf(machine)) return;
  const isThere = machine.visit.node === heir;
  const visit = isThere ? machine.visit : new Visit(machine, heir, old.data);
  visit.elapsed = old.time;
  if (!isThere) change(machine.visit, visit, RELOAD);
  for (const [region, child] of startedChildrenOf(visit).entries()) {
    const place = inside[region];
    if (child && place) takePlace(child, place);
  }
}
