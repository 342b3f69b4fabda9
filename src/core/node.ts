import type { Owner } from './slot.js';
import type { StateId } from './type-helpers.js';

/** A user's callback. It takes `never` because only the list it is in says what it is given. */
export interface Hook {
  (scope: never, argument?: never): unknown;
  /** Set on the hooks that `on` did not add, which `off` leaves alone. */
  pinned?: true;
}

/** What is bound to a state. Its lists are replaced, never edited, so one that is being run holds. */
export interface Bindings extends Owner {
  enabled: boolean;
  /** Where the state may go. Without a row, anywhere. */
  row: readonly StateId[] | undefined;
  enter: readonly Hook[];
  update: readonly Hook[];
  exit: readonly Hook[];
}

/** One state of a graph. */
export interface Node extends Bindings {
  readonly id: StateId;
  /** As people write it: for a number, its key in the `states` enum. */
  name: string;
}

export function noBindings(): Bindings {
  return { enabled: true, row: undefined, enter: [], update: [], exit: [], cells: undefined };
}
