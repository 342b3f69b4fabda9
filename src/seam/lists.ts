import { isExcept, type Graph, type Selection } from '../core/graph.js';
import type { Node } from '../core/node.js';
import type { Slot } from '../core/slot.js';
import { namedIn } from './selection.js';

const NONE: readonly never[] = [];

/** A list per state, bound as hooks are: `'*'` includes later states, and `clear()` drops them. */
export type StateLists<Item> = Slot<Node, readonly Item[]>;

export function listOf<Item>(lists: StateLists<Item>, graph: Graph, node: Node): readonly Item[] {
  return lists.get(node) ?? lists.get(graph.template) ?? NONE;
}

/** Replaces the lists, so that one that is being run stays as it is. */
export function editLists<Item>(
  lists: StateLists<Item>,
  graph: Graph,
  states: Selection,
  edit: (list: readonly Item[]) => readonly Item[],
): void {
  const nodes = graph.select(states);
  // Those that are left out must no longer follow the template.
  if (isExcept(states))
    for (const node of graph.select(namedIn(states))) lists.set(node, listOf(lists, graph, node));
  // The template goes last, as the others may still be reading its list.
  for (const node of nodes.reverse()) lists.set(node, edit(listOf(lists, graph, node)));
}
