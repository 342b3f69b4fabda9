import { checksOn } from '../../async/internal.js';
import type { Graph, Node } from '../../seam/index.js';

/** Whether a precondition names both ends of an edge. A description does not tell that from `'*'`. */
export function hasNamedCheck(graph: Graph, from: Node, to: Node): boolean {
  // No list names the template, so only a `'*'` covers it.
  const { template } = graph;
  const namingSource = (target: Node): number =>
    checksOn(graph, from, target).length - checksOn(graph, template, target).length;
  return namingSource(to) > namingSource(template);
}
