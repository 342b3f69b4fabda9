// Tells when what a search of a tree has found is out of date.
import { Order, Slot, isAttached, type Extra, type Graph, type Machine } from '../seam/index.js';
import { spread } from './tree.js';

/** Rises when a graph that has been searched gains or loses a region. */
let edition = 0;
/** On a root: how many changes its tree has made. */
const changeCounts = /* @__PURE__ */ new Slot<Machine, number>();

const searched: Extra = {
  order: Order.Child,
  spreads: true,
  changed({ root }) {
    changeCounts.set(root, (changeCounts.get(root) ?? 0) + 1);
  },
};

/** A number that stays the same for as long as the graphs inside this one do. */
export function editionOf(top: Graph): number {
  spread(top, searched);
  return edition;
}

export function noteNewRegions(graph: Graph): void {
  if (isAttached(graph, searched)) edition++;
}

/** A number that stays the same for as long as a search of this tree would find the same. */
export function revisionOf({ root }: Machine): number {
  return edition + (changeCounts.get(root) ?? 0);
}
