// Runs a sequence from its place until a step has to wait.
import { Phase, fail, holds, quote, runAtOnce, type Visit } from '../seam/index.js';
import { countOf } from './amounts.js';
import { leave } from './leave.js';
import { dropSpareTime, finish, moveBy, type Place } from './place.js';
import type { Step } from './steps.js';
import { passTime } from './time.js';

const ROUND_LIMIT = 10_000;

export function run(place: Place, visit: Visit): void {
  try {
    runSteps(place, visit);
  } catch (error) {
    fail(visit.machine, error);
    finish(place);
  }
}

/** Hooks and guards report their own errors. What is thrown from here ends the sequence. */
function runSteps(place: Place, visit: Visit): void {
  const { script } = place;
  let endlessRounds = 0;
  let firstRoundEnd = 0;
  while (visit.phase === Phase.Live && !script.isDropped) {
    const step = script.steps[place.step];
    if (step === undefined) {
      place.wakeAt = Infinity;
      return;
    }
    if (!perform(step, place, visit)) {
      place.isWaiting = true;
      return;
    }
    if (step.kind !== 'again' || !isAtEndlessLoop(place)) continue;
    if (++endlessRounds === 1) firstRoundEnd = place.since;
    if (endlessRounds === ROUND_LIMIT) {
      if (place.since === firstRoundEnd) throw loopError(visit);
      dropSpareTime(place, visit);
      return;
    }
  }
}

/** Does a step and moves on, or else says that it has to wait. */
function perform(step: Step, place: Place, visit: Visit): boolean {
  switch (step.kind) {
    case 'do':
      moveBy(place, 1); // First, so that a snapshot taken by the hook does not run it again.
      runAtOnce(step.hook, visit, 'sequence');
      return true;
    case 'wait':
    case 'over':
      return passTime(step, place, visit);
    case 'until':
      if (!holds(step.guard, visit)) return false;
      if (place.isWaiting) dropSpareTime(place, visit);
      return moveBy(place, 1);
    case 'go':
      return leave(step, place, visit);
    case 'repeat':
      place.rounds.push(countOf(step.count, visit));
      return moveBy(place, 1);
    case 'round':
      return moveBy(place, takeRound(place.rounds) ? 1 : step.skip);
    case 'while':
    case 'if':
      return moveBy(place, holds(step.guard, visit) ? 1 : step.skip);
    case 'again':
    case 'else':
      return moveBy(place, step.skip);
  }
}

/** Uses up a round of the innermost `repeat`, or else leaves it. Says whether there was one. */
function takeRound(rounds: number[]): boolean {
  const left = rounds.at(-1);
  if (left) rounds[rounds.length - 1] = left - 1;
  else rounds.pop();
  return !!left;
}

/** For a place at the head of a loop. */
function isAtEndlessLoop({ script, step, rounds }: Place): boolean {
  return script.steps[step]?.kind === 'while' || rounds.at(-1) === Infinity;
}

function loopError({ machine, node }: Visit): Error {
  return machine.graph.error(
    'loop',
    `the sequence of ${quote(node.name)} went round 10,000 times without taking any time. Put a wait in its loop.`,
  );
}
