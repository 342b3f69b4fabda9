// How far a visit is in its life, and the few ways in which an extra may move it on.
import { changeIfAlive } from '../core/engine.js';
import { moveAsJudged } from '../core/lifecycle.js';
import type { Cause } from '../core/moments.js';
import { Phase } from '../core/phase.js';
import { request } from '../core/step.js';
import type { Visit } from '../core/visit.js';

/** Whether the rest of its tick is still to be run. */
export function isLive(visit: Visit): boolean {
  return visit.phase === Phase.Live;
}

/** Whether it can no longer ask for anything: its own change was accepted, or it has ended. */
export function isOver(visit: Visit): boolean {
  return visit.phase >= Phase.Leaving;
}

export function hasEnded(visit: Visit): boolean {
  return visit.phase === Phase.Ended;
}

/** Inside a step: skips the rest of a visit's tick, in favour of the request that follows. */
export function yieldTick(visit: Visit): void {
  if (isLive(visit) && request(visit.machine, goOn, visit)) visit.phase = Phase.Yielding;
}

function goOn(visit: Visit): void {
  if (visit.phase === Phase.Yielding) visit.phase = Phase.Live;
}

/** For an accepted change that an extra keeps for later, where `commit` would queue it. */
export function markLeaving(visit: Visit): void {
  visit.phase = Phase.Leaving;
}

/** Lets a visit go on whose accepted change has come to nothing. */
export function callOffChange(visit: Visit): void {
  visit.phase = Phase.Live;
}

/** The change that `commit` has accepted for a visit, while that waits in the queue. */
export function queuedChangeOf(visit: Visit): { next: Visit; cause: Cause } | undefined {
  if (visit.phase !== Phase.Leaving) return undefined;
  for (let queued = visit.machine.root.backlog?.head; queued; queued = queued.next) {
    if ((queued.job === changeIfAlive || queued.job === moveAsJudged) && queued.a === visit)
      return { next: queued.b as Visit, cause: queued.c as Cause };
  }
  return undefined;
}
