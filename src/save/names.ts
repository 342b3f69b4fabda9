// How a state is written into a snapshot.
import { isRetired } from '../chart/internal.js';
import { HOOK_NAMES, declared, partsOf, type Graph, type Node } from '../seam/index.js';

/** A number would mean another state once its enum has changed, so a state must have a name. */
export function savedNameOf(graph: Graph, { id, name }: Node): string {
  if (id === name || (graph.isComplete && name !== String(id) && !graph.nodes.has(name)))
    return name;
  throw graph.error(
    'invalid-argument',
    `cannot save the state ${id}, which has no name of its own. Pass its enum as the option "states", or for a const enum write out the names: { states: { Idle: State.Idle, Run: State.Run } }.`,
  );
}

/** Whether the set-up names a state, so that any machine of this description knows it. */
export function isDeclared({ isComplete, initial, template }: Graph, node: Node): boolean {
  if (isComplete || node === initial) return true;
  if (isRetired(node)) return false;
  const hasOwn = (name: (typeof HOOK_NAMES)[number]): boolean =>
    partsOf(node[name]).length > partsOf(template[name]).length;
  return !!declared.get(node) || HOOK_NAMES.some(hasOwn);
}
