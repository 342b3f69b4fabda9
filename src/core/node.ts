import type { Owner } from './slot.js';
import type { StateId } from './type-helpers.js';

/** A user's callback. It takes `never` because only the list it is in says what it is given. */
export interface Hook {
  (scope: never, argument?: never): unknown;
  /** Set on the function that runs several hooks: those. */
  parts?: readonly Hook[];
  /** Set on the hooks that `on` did not add, which `off` leaves alone. */
  pinned?: true;
  /** Set on the enter hooks of `task` and `during`. */
  begins?: 'task' | 'stay';
  /** Set on an update hook that can tell that it has nothing to do in a visit. */
  isIdle?: (visit: never) => boolean;
}

export type HookName = 'enter' | 'update' | 'exit';

/** One state of a graph, and what is bound to it. */
export interface Node extends Owner {
  readonly id: StateId;
  /** As people write it: for a number, its key in the `states` enum. */
  name: string;
  disabled: boolean;
  /** Where the state may go. Without a row, anywhere. */
  row: readonly StateId[] | undefined;
  /** Each list of hooks as the engine calls it: nothing, its only hook, or one that runs them all. */
  enter: Hook | undefined;
  update: Hook | undefined;
  exit: Hook | undefined;
}

/** A node with the hooks and edges of a model. Spelled out, as V8 gives spread copies several shapes. */
export function makeNode(
  id: StateId,
  name: string,
  { disabled = false, row, enter, update, exit }: Partial<Node> = {},
): Node {
  return { id, name, disabled, row, enter, update, exit, cells: undefined };
}

/** The hooks that one of a node's three runs. */
export function partsOf(hook: Hook | undefined): readonly Hook[] {
  return hook ? (hook.parts ?? [hook]) : [];
}
