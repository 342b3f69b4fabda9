// What the latest load put into a graph, so that the next one can take out just that.
import type { Region } from '../nest/internal.js';
import { Slot, dropped, type Graph, type Hook, type Node, type StateId } from '../seam/index.js';

/** What the latest load put into one state. */
export interface Section {
  readonly color?: string | undefined;
  readonly enter?: readonly Hook[];
  readonly update?: readonly Hook[];
  /** Not in the node's list: a visit leaves through the exit actions that it entered with. */
  readonly exit?: readonly Hook[];
  readonly regions?: readonly Region[];
  /** Whether the chart names the state, an earlier chart did, or none has. */
  readonly mention: 'named' | 'dropped' | 'unnamed';
  /** How often that has changed, which tells one absence from the chart from the next. */
  readonly era?: number;
}

export const sections = /* @__PURE__ */ new Slot<Node, Section>();
/** Set on the states that a chart was the first to name. */
export const introduced = /* @__PURE__ */ new Slot<Node, true>();

/** The graph that the latest load gave to one of a state's children. */
export function childGraph(graph: Graph, state: StateId, index: number): Graph {
  return sections.get(graph.node(state))?.regions?.[index]?.graph as Graph;
}

export function isDropped(node: Node | undefined): boolean {
  return !!node && !!dropped.get(node);
}

/** Whether only charts have named a state. A later `allow` names it in code. */
export function isChartOnly(node: Node): boolean {
  return !!introduced.get(node) && !node.row;
}

/** It came with a chart and went with a reload. It is kept for the visits that still hold it. */
export function isRetired(node: Node): boolean {
  return isDropped(node) && isChartOnly(node);
}
