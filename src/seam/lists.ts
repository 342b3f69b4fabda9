import { isExcept, type Graph, type Selection } from '../core/graph.js';
import type { Node } from '../core/node.js';
import { Slot } from '../core/slot.js';

const NONE: readonly never[] = [];

/** A list per state, bound as hooks are: `'*'` includes later states, and `clear()` drops them. */
export class StateLists<Item> {
  private readonly lists = new Slot<Node, readonly Item[]>();

  of(graph: Graph, node: Node): readonly Item[] {
    return this.lists.get(node) ?? this.lists.get(graph.template) ?? NONE;
  }

  /** Replaces the lists, so that one that is being run holds. */
  edit(graph: Graph, states: Selection, editOne: (list: readonly Item[]) => readonly Item[]): void {
    const nodes = graph.select(states);
    // Those that are left out must no longer follow the template.
    if (isExcept(states))
      for (const node of graph.select([states.except].flat()))
        this.lists.set(node, this.of(graph, node));
    // The template goes last, as the others may still be reading its list.
    for (const node of nodes.reverse()) this.lists.set(node, editOne(this.of(graph, node)));
  }
}
