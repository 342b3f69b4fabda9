// The step `go`.
import { isLive, type Cause, type Visit } from '../seam/index.js';
import {
  carries,
  isComputed,
  isRoute,
  latenessOf,
  timerOf,
  travel,
  whyRefusedTo,
} from '../targets/internal.js';
import { valueOf } from './amounts.js';
import { dropSpareTime, finish, moveBy, type Cursor } from './cursor.js';
import type { StepOf } from './steps.js';

const GO_OR_REENTER: Cause = { kind: 'sequence', reenter: true };
const GO: Cause = { kind: 'sequence' };

/**
 * Asks for the change if its edge is open, and says whether the sequence goes on. One that leaves
 * stays at this step, so that a snapshot taken by an exit hook still has the change to make.
 */
export function leave(step: StepOf<'go'>, cursor: Cursor, visit: Visit): boolean {
  const to = isComputed(step.to) ? step.to.resolve(visit, GO_OR_REENTER) : step.to;
  if (to === undefined) return false;
  // The own state is entered again. Another one that is active already is no change.
  const cause = isRoute(to) && to.target !== visit.node ? GO : GO_OR_REENTER;
  const obstacle = whyRefusedTo(to, visit, cause);
  if (obstacle === 'checked') finish(cursor); // Only `attempt` takes that edge, so it never opens.
  if (obstacle !== undefined && obstacle !== 'current') return false;

  if (cursor.isWaiting) dropSpareTime(cursor, visit);
  if (obstacle === 'current') return moveBy(cursor, 1);
  const data = valueOf(step.data, visit);
  if (!isLive(visit)) return false; // A weight or the payload's function has called `go`.
  travel(to, visit, cause, data, latenessAt(cursor, visit), false);
  return isRoute(to) && isLive(visit) && moveBy(cursor, 1);
}

/** A state that is only passed through hands on the lateness that it was entered with. */
function latenessAt({ since, isWaiting }: Cursor, visit: Visit): number | undefined {
  if (isWaiting) return undefined;
  return visit.elapsed === 0 && since === 0
    ? carries.get(visit)
    : latenessOf(visit, timerOf(since));
}

/** A step that had to wait may have been freed later in the same tick, as by a child's cooldown. */
export function hasOpened({ to: target }: StepOf<'go'>, visit: Visit): boolean {
  if (isComputed(target) && target.traits.isDrawn) return false; // Its weights are the user's code.
  const to = isComputed(target) ? target.resolve(visit, GO_OR_REENTER, true) : target;
  return to !== undefined && !whyRefusedTo(to, visit, GO_OR_REENTER, undefined, undefined, true);
}
