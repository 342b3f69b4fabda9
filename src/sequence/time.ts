// The steps `wait` and `over`.
import { Phase, TOLERANCE, runAtOnce, timeLeft, type Visit } from '../seam/index.js';
import { durationOf } from './amounts.js';
import { dropSpareTime, moveBy, type Place } from './place.js';
import type { StepOf } from './steps.js';

type Timed = StepOf<'wait' | 'over'>;

/** Moves on if the step's time is over, and says whether it was. */
export function passTime(step: Timed, place: Place, visit: Visit): boolean {
  const duration = (place.duration ??= durationOf(step.duration, visit));
  if (visit.phase !== Phase.Live) return false; // A duration's function may call `go`.
  if (duration === 0) {
    if (!place.isWaiting) return false;
    dropSpareTime(place, visit);
    return complete(step, place, visit);
  }

  // Counted from the start of the visit, so that no step's lateness adds to the next one's.
  const end = place.since + duration;
  const left = timeLeft(visit, end);
  const tolerance = end * TOLERANCE;
  if (left <= tolerance) {
    place.since = end;
    return complete(step, place, visit);
  }

  const elapsed = Math.max(duration - left, 0);
  const hasHadTick = place.isWaiting || (visit.time > 0 && elapsed > tolerance);
  if (step.hook === undefined) {
    place.wakeAt = visit.time + left - 2 * tolerance; // Early, so that the test above decides.
  } else if (hasHadTick) {
    place.isWaiting = true; // For a snapshot that the hook takes.
    runAtOnce(step.hook, visit, 'sequence', elapsed / duration);
  }
  return false;
}

function complete({ hook }: Timed, place: Place, visit: Visit): true {
  moveBy(place, 1);
  if (hook) runAtOnce(hook, visit, 'sequence', 1);
  return true;
}
