import { mayBeNumber, type Graph } from '../core/graph.js';
import type { Node } from '../core/node.js';
import { Slot } from '../core/slot.js';
import type { StateId } from '../core/type-helpers.js';

/** A state as people write it: a string as it is, a number by its name in the `states` enum. */
export function nameOf(graph: Graph, id: StateId): string {
  return graph.nodes.get(id)?.name ?? String(id);
}

/** The state that an object's key stands for, which for `'0'` may be `0`. */
export function idForKey(graph: Graph, key: string): StateId {
  if (graph.nodes.has(key) || !mayBeNumber(key)) return key;
  const known = Array.from(graph.nodes.keys());
  return known.length && known.every((id) => typeof id === 'string') ? key : Number(key);
}

/** Set on a state that an extra's set-up names, so that a snapshot can tell when it is gone. */
export const declared = /* @__PURE__ */ new Slot<Node, true>();

export function declare(node: Node): Node {
  declared.set(node, true);
  return node;
}
