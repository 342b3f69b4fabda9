// The steps `wait` and `over`.
import { isLive, runAtOnce, type Visit } from '../seam/index.js';
import { TOLERANCE, timeLeft } from '../targets/internal.js';
import { durationOf } from './amounts.js';
import { dropSpareTime, moveBy, type Cursor } from './cursor.js';
import type { StepOf } from './steps.js';

type Timed = StepOf<'wait' | 'over'>;

/** Rounding errors grow with a visit's age, but a step may end no earlier than by this share of it. */
const WIDEST_TOLERANCE = 1e-4;

/** Moves on if the step's time is over, and says whether it was. */
export function passTime(step: Timed, cursor: Cursor, visit: Visit): boolean {
  const duration = (cursor.duration ??= durationOf(step.duration, visit));
  if (!isLive(visit)) return false; // A duration's function may call `go`.
  if (duration === 0) {
    if (!cursor.isWaiting) return false;
    dropSpareTime(cursor, visit);
    return complete(step, cursor, visit);
  }

  // Counted from the start of the visit, so that no step's lateness adds to the next one's.
  const end = cursor.since + duration;
  const left = timeLeft(visit, end);
  const tolerance = Math.min(end * TOLERANCE, duration * WIDEST_TOLERANCE);
  if (left <= tolerance) {
    cursor.since = end;
    return complete(step, cursor, visit);
  }

  const elapsed = Math.max(duration - left, 0);
  const hasHadTick = cursor.isWaiting || (visit.time > 0 && elapsed > tolerance);
  if (step.hook === undefined) {
    cursor.wakeAt = visit.time + left - 2 * tolerance; // Early, so that the test above decides.
  } else if (hasHadTick) {
    cursor.isWaiting = true; // For a snapshot that the hook takes.
    runAtOnce(step.hook, visit, 'sequence', elapsed / duration);
  }
  return false;
}

function complete({ hook }: Timed, cursor: Cursor, visit: Visit): true {
  moveBy(cursor, 1);
  if (hook) runAtOnce(hook, visit, 'sequence', 1);
  return true;
}
