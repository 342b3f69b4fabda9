// The async hooks and callbacks that a visit has running.
import type { Hook, HookName } from './node.js';
import { Slot } from './slot.js';
import type { Visit } from './visit.js';

/** What a function is run as. A callback is a rule's, or one of pausing and resuming. */
export type Role = HookName | 'callback';

/** One call that has not finished. */
export interface Work {
  readonly hook: Hook;
  readonly role: Role;
}

export const unfinished = new Slot<Visit, Work[]>();

export function workOf(visit: Visit): readonly Work[] {
  return unfinished.get(visit) ?? [];
}

export function hasUnfinished(visit: Visit): boolean {
  return workOf(visit).length > 0;
}
