import type { NodeRecords } from './records.js';
import type { StateId } from './type-helpers.js';

/** A user's callback. It takes `never` because only the list it is in says what it is given. */
export interface Hook {
  (scope: never): unknown;
  /** Set on the hooks that extras bind, which `off` leaves alone. */
  pinned?: true;
}

/** One state of a graph. Its lists are replaced, never edited, so one that is being run holds. */
export interface Node {
  readonly id: StateId;
  enabled: boolean;
  /** Where the state may go. Without a row, anywhere. */
  row: readonly StateId[] | undefined;
  enter: readonly Hook[];
  update: readonly Hook[];
  exit: readonly Hook[];
  records?: NodeRecords;
}

export function blankNode(id: StateId): Node {
  return { id, enabled: true, row: undefined, enter: [], update: [], exit: [] };
}
