// What a stack consists of, for whoever needs to look at one.
import { Slot, type Cause, type Machine, type Visit } from '../seam/index.js';

/** A change that was asked of a paused visit. */
export interface Deferred {
  readonly next: Visit;
  readonly cause: Cause;
  /** Whether the visit itself asked, and was accepted. The machine's own request is judged again. */
  readonly isOwn: boolean;
}

const NONE: readonly never[] = [];

/** The paused visits, bottom first. */
export const stacks = /* @__PURE__ */ new Slot<Machine, Visit[]>();

/** The whole stack as it was before the machine's latest change, for a snapshot from an exit hook. */
export const unwoundStacks = /* @__PURE__ */ new Slot<Machine, readonly Visit[]>();

/** Set while a visit is paused: the changes that wait for it to resume, at most one of each kind. */
export const deferred = /* @__PURE__ */ new Slot<Visit, readonly Deferred[]>();

/** Whether a visit is on a stack, or inside one that is. */
export function isPaused(visit: Visit): boolean {
  return deferred.get(visit) !== undefined;
}

/** A machine's paused visits, bottom first. */
export function pausedIn(machine: Machine): readonly Visit[] {
  return stacks.get(machine) ?? NONE;
}
