// Runs a sequence from its cursor until a step has to wait.
import { fail, isLive, passes, quote, runAtOnce, type Visit } from '../seam/index.js';
import { countOf } from './amounts.js';
import { dropSpareTime, finish, moveBy, type Cursor } from './cursor.js';
import { leave } from './leave.js';
import type { Step } from './steps.js';
import { passTime } from './time.js';

const ROUND_LIMIT = 10_000;

export function run(cursor: Cursor, visit: Visit): void {
  try {
    runSteps(cursor, visit);
  } catch (error) {
    fail(visit.machine, error);
    finish(cursor);
  }
}

/** Hooks and guards report their own errors. What is thrown from here ends the sequence. */
function runSteps(cursor: Cursor, visit: Visit): void {
  const { script } = cursor;
  let endlessRounds = 0;
  let firstRoundEnd = 0;
  while (isLive(visit) && !script.isDropped) {
    const step = script.steps[cursor.step];
    if (step === undefined) {
      cursor.wakeAt = Infinity;
      return;
    }
    if (!perform(step, cursor, visit)) {
      cursor.isWaiting = true;
      return;
    }
    if (step.kind !== 'again' || !isAtEndlessLoop(cursor)) continue;
    if (++endlessRounds === 1) firstRoundEnd = cursor.since;
    if (endlessRounds === ROUND_LIMIT) {
      if (cursor.since === firstRoundEnd) throw loopError(visit);
      dropSpareTime(cursor, visit);
      return;
    }
  }
}

/** Does a step and moves on, or else says that it has to wait. */
function perform(step: Step, cursor: Cursor, visit: Visit): boolean {
  switch (step.kind) {
    case 'do':
      moveBy(cursor, 1); // First, so that a snapshot taken by the hook does not run it again.
      runAtOnce(step.hook, visit, 'sequence');
      return true;
    case 'wait':
    case 'over':
      return passTime(step, cursor, visit);
    case 'until':
      if (!passes(step.guard, visit)) return false;
      if (cursor.isWaiting) dropSpareTime(cursor, visit);
      return moveBy(cursor, 1);
    case 'go':
      return leave(step, cursor, visit);
    case 'repeat':
      cursor.rounds.push(countOf(step.count, visit));
      return moveBy(cursor, 1);
    case 'round':
      return moveBy(cursor, takeRound(cursor.rounds) ? 1 : step.skip);
    case 'while':
    case 'if':
      return moveBy(cursor, passes(step.guard, visit) ? 1 : step.skip);
    case 'again':
    case 'else':
      return moveBy(cursor, step.skip);
  }
}

/** Uses up a round of the innermost `repeat`, or else leaves it. Says whether there was one. */
function takeRound(rounds: number[]): boolean {
  const left = rounds.at(-1);
  if (left) rounds[rounds.length - 1] = left - 1;
  else rounds.pop();
  return !!left;
}

/** For a cursor at the head of a loop. */
function isAtEndlessLoop({ script, step, rounds }: Cursor): boolean {
  return script.steps[step]?.kind === 'while' || rounds.at(-1) === Infinity;
}

function loopError({ machine, node }: Visit): Error {
  return machine.graph.error(
    'loop',
    `the sequence of ${quote(node.name)} went round 10,000 times without taking any time. Put a wait in its loop.`,
  );
}
