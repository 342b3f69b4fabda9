// The steps `wait` and `over`.
import { isLive, runAtOnce, type Visit } from '../seam/index.js';
import {
  WIDEST_TOLERANCE,
  carries,
  isDue,
  isNothing,
  paces,
  timeLeft,
  type Timer,
} from '../targets/internal.js';
import { durationOf } from './amounts.js';
import { dropSpareTime, moveBy, type Cursor } from './cursor.js';
import type { StepOf } from './steps.js';

type Timed = StepOf<'wait' | 'over'>;

/** Moves on if the step's time is over, and says whether it was. */
export function passTime(step: Timed, cursor: Cursor, visit: Visit): boolean {
  const duration = cursor.duration ?? beginWait(step, cursor, visit);
  if (!isLive(visit)) return false; // A duration's function may call `go`.
  if (duration === 0) {
    if (!cursor.isWaiting) return false;
    dropSpareTime(cursor, visit);
    return complete(step, cursor, visit);
  }

  const carry = carries.get(visit);
  if (isDue(visit, cursor as Timer, carry)) {
    cursor.since = cursor.due; // So that no step's lateness adds to the next one's.
    return complete(step, cursor, visit);
  }

  const left = timeLeft(visit, cursor as Timer, carry);
  const elapsed = Math.max(duration - left, 0);
  const margin = duration * WIDEST_TOLERANCE;
  const hasHadTick = cursor.isWaiting || (visit.elapsed > 0 && !isNothing(elapsed, cursor.due));
  if (step.hook === undefined) {
    cursor.wakeAt = visit.elapsed + left - 2 * margin; // Early, so that `isDue` decides.
  } else if (hasHadTick) {
    cursor.isWaiting = true; // For a snapshot that the hook takes.
    runAtOnce(step.hook, visit, 'sequence', elapsed / duration);
  }
  return false;
}

function beginWait(step: Timed, cursor: Cursor, visit: Visit): number {
  const { root } = visit.machine;
  const duration = durationOf(step.duration, visit);
  // Under `realtime` it begins now, but for the lateness that an `update` hands on.
  const lag = paces.get(root)?.lagOf(visit);
  if (lag !== undefined) cursor.since = Math.max(cursor.since, visit.elapsed + lag - root.dt);
  cursor.due = cursor.since + duration;
  return (cursor.duration = duration);
}

function complete({ hook }: Timed, cursor: Cursor, visit: Visit): true {
  moveBy(cursor, 1);
  if (hook) runAtOnce(hook, visit, 'sequence', 1);
  return true;
}
