import { planOf, type Rule } from '../rules/book.js';
import type { Graph, Node } from '../seam/index.js';

/** A state's `after` rules that leave a mark on a visit. A snapshot refers to them by position. */
export function statefulTimers(graph: Graph, node: Node): { drawing: Rule[]; calling: Rule[] } {
  const timed = planOf(graph, node)?.timed ?? [];
  return {
    drawing: timed.filter((rule) => typeof rule.delay === 'function'),
    calling: timed.filter((rule) => rule.action),
  };
}
