// Runs a sequence from its place until a step has to wait.
import {
  ALMOST,
  Phase,
  carries,
  checkDuration,
  fail,
  holds,
  isRoute,
  latenessOf,
  quote,
  resolve,
  runAtOnce,
  timeLeft,
  travel,
  whyClosedTo,
  whyVetoedTo,
  TOLERANCE,
  type Cause,
  type Visit,
} from '../seam/index.js';
import type { Place } from './place.js';
import type { Amount, Step } from './steps.js';

const ROUND_LIMIT = 10_000;
const LEAVE: Cause = { kind: 'sequence', reenter: true };
const STAY: Cause = { kind: 'sequence' };

type StepOf<Kind> = Step & { readonly kind: Kind };

/** `isTick` is false on entry, when no time has passed. */
export function run(place: Place, visit: Visit, isTick: boolean): void {
  const { steps } = place.script;
  let rounds = 0;
  let loopedSince = place.since;
  try {
    for (
      let step;
      (step = steps[place.step]) && visit.phase === Phase.Live && !place.script.isDropped;
    ) {
      if (step.kind === 'again' && isEndless(steps[place.step + step.skip], place)) {
        if (rounds === 0) loopedSince = place.since;
        if (++rounds === ROUND_LIMIT) {
          dropRestOfTick(place, visit, loopedSince);
          return;
        }
      }
      if (!perform(step, place, visit, isTick)) {
        place.isWaiting = true;
        return;
      }
    }
  } catch (error) {
    fail(visit.machine, error);
    moveBy(place, steps.length - place.step);
    place.rounds = [];
  }
}

/** Does a step and moves on, or else says that it has to wait. */
function perform(step: Step, place: Place, visit: Visit, isTick: boolean): boolean {
  switch (step.kind) {
    case 'do':
      moveBy(place, 1); // First, so that a snapshot taken by the hook does not run it again.
      runAtOnce(step.hook, visit, 'sequence');
      return true;
    case 'wait':
    case 'over':
      return passTime(step, place, visit, isTick);
    case 'until':
      if (!holds(step.guard, visit)) return false;
      if (place.isWaiting) place.since = now(visit);
      return moveBy(place, 1);
    case 'go':
      return leave(step, place, visit);
    case 'repeat':
      place.rounds.push(countOf(step.count, visit));
      return moveBy(place, 1);
    case 'round': {
      const left = place.rounds.pop() ?? 0;
      if (left > 0) place.rounds.push(left - 1);
      return moveBy(place, left > 0 ? 1 : step.skip);
    }
    case 'while':
    case 'if':
      return moveBy(place, holds(step.guard, visit) ? 1 : step.skip);
    case 'again':
    case 'else':
      return moveBy(place, step.skip);
  }
}

function moveBy(place: Place, distance: number): true {
  place.step += distance;
  place.duration = undefined;
  place.isWaiting = false;
  place.wakeAt = 0;
  return true;
}

/** The present, counted as `since` is. */
function now(visit: Visit): number {
  return visit.time + (carries.get(visit) ?? 0);
}

function passTime(
  step: StepOf<'wait' | 'over'>,
  place: Place,
  visit: Visit,
  isTick: boolean,
): boolean {
  const what = `a duration in the sequence of ${quote(visit.node.name)}`;
  const duration = (place.duration ??= checkDuration(
    visit.machine.graph,
    what,
    valueOf(step.duration, visit),
  ));
  const end = place.since + duration;
  const left = timeLeft(visit, end);
  if (duration === 0 ? place.isWaiting : isTick && left <= end * TOLERANCE) {
    place.since = duration === 0 ? now(visit) : end;
    moveBy(place, 1);
    if (step.hook) runAtOnce(step.hook, visit, 'sequence', 1);
    return true;
  }
  const elapsed = duration - left;
  if (step.hook && duration && isTick && (place.isWaiting || elapsed > end * TOLERANCE))
    runAtOnce(step.hook, visit, 'sequence', Math.max(elapsed / duration, 0));
  // A little early, so that the test above has the last word.
  if (!step.hook && duration) place.wakeAt = visit.time + left - 2 * end * (1 - ALMOST);
  return false;
}

function leave(step: StepOf<'go'>, place: Place, visit: Visit): boolean {
  const to = resolve(step.to, visit, LEAVE);
  if (!to) return false;
  // The own state is entered again. Another one that is active already is no change.
  const cause = isRoute(to) && to.target !== visit.node ? STAY : LEAVE;
  const obstacle = whyClosedTo(to, visit, cause) ?? whyVetoedTo(to, visit, cause);
  if (obstacle && obstacle !== 'current' && obstacle !== 'checked') return false;

  if (place.isWaiting) place.since = now(visit);
  if (obstacle === 'checked') return moveBy(place, place.script.steps.length - place.step);
  moveBy(place, 1);
  if (!obstacle)
    travel(to, visit, cause, valueOf(step.data, visit), latenessOf(visit, place.since), false);
  return true;
}

function valueOf(value: unknown, visit: Visit): unknown {
  return typeof value === 'function' ? (value as (visit: Visit) => unknown)(visit) : value;
}

function countOf(count: Amount, visit: Visit): number {
  const what = `a count in the sequence of ${quote(visit.node.name)}`;
  return checkCount(visit.machine.graph, what, valueOf(count, visit));
}

export function checkCount(graph: Visit['machine']['graph'], what: string, count: unknown): number {
  if (typeof count === 'number' && count >= 0 && Math.floor(count) === count) return count;
  throw graph.error(
    'invalid-argument',
    `${what} is ${quote(count)}. Use a whole number of 0 or more, or Infinity.`,
  );
}

function isEndless(head: Step | undefined, place: Place): boolean {
  return head?.kind === 'while' || place.rounds.at(-1) === Infinity;
}

function dropRestOfTick(place: Place, visit: Visit, loopedSince: number): void {
  if (place.since > loopedSince) {
    place.since = now(visit);
    return;
  }
  throw visit.machine.graph.error(
    'loop',
    `the sequence of ${quote(visit.node.name)} went round 10,000 times without taking any time. Put a wait in its loop.`,
  );
}
