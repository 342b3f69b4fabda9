// Takes an attempt through its turn in the queue, the edge test, each check, and the change.
import { obstacleInWords } from '../reasons/internal.js';
import {
  begin,
  change,
  inLateStep,
  isAsleep,
  isOver,
  isStopped,
  isThenable,
  quote,
  request,
  wakeFor,
  whyClosed,
  type Hook,
  type Job,
  type Visit,
} from '../seam/index.js';
import { isPaused } from '../stack/internal.js';
import { checking, type Attempt } from './attempt-run.js';
import { failure, refusal, veto, type Refusal } from './outcome.js';
import { checksOn } from './preconditions.js';
import { underway } from './underway.js';

type Turn = (attempt: Attempt) => void;

/** Requests an attempt's first turn. Like `go`, that of a machine starts one that is asleep. */
export function launch(attempt: Attempt): void {
  const { machine } = attempt.next;
  takeTurn(attempt, () => {
    if (isAsleep(machine)) attempt.watchHooks();
    if (attempt.source) setOut(attempt);
    else if (wakeFor(machine, jobFor(attempt, setOut)) === false) turnAway(attempt);
  });
}

/** Requests a turn for an attempt. If that never comes, the attempt still ends. */
function takeTurn(attempt: Attempt, turn: Turn): void {
  const { machine } = attempt.next;
  inLateStep(machine, () => {
    if (!request(machine, jobFor(attempt, turn))) turnAway(attempt);
  });
}

function jobFor(attempt: Attempt, turn: Turn): Job {
  const job: Job = () => {
    if (!attempt.isOver) turn(attempt);
  };
  job.dropped = () => {
    attempt.supersede();
  };
  return job;
}

function turnAway(attempt: Attempt): void {
  attempt.settle(refusal('closed', 'the machine is being reset, or is caught in a loop'));
}

function setOut(attempt: Attempt): void {
  const { next } = attempt;
  const { machine } = next;
  const source = (attempt.source ??= machine.visit);
  if (source && isOver(source)) {
    attempt.supersede();
    return;
  }
  const refused = checking.get(machine)
    ? refusal('busy', 'another attempt is still being checked')
    : testEdge(attempt);
  if (refused) {
    attempt.settle(refused);
  } else if (source) {
    checking.set(machine, attempt);
    proceed(attempt, source, checksOn(machine.graph, source.node, next.node));
  } else {
    begin(next); // Without `initial`, this is the start, which takes no edge.
    attempt.end(true);
  }
}

/** Runs the first of the checks that are left. With none left, it makes the change. */
function proceed(attempt: Attempt, source: Visit, [check, ...rest]: readonly Hook[]): void {
  if (isOver(source)) {
    attempt.supersede();
  } else if (check) {
    runCheck(attempt, check, () => {
      proceed(attempt, source, rest);
    });
  } else {
    const refused = testEdge(attempt); // It may have closed meanwhile.
    if (refused) attempt.settle(refused);
    else makeChange(attempt, source);
  }
}

function makeChange(attempt: Attempt, source: Visit): void {
  checking.set(source.machine, undefined);
  underway.set(source.machine, attempt); // The stack may make the change, and tell no other extra.
  attempt.watchHooks();
  change(source, attempt.next, attempt);
}

/** Calls `onPass` inside a step. Any other answer ends the attempt at once. */
function runCheck(attempt: Attempt, check: Hook, onPass: () => void): void {
  const onAnswer = (answer: unknown): void => {
    if (answer === true) takeTurn(attempt, onPass);
    else attempt.settle(veto(answer));
  };
  const onError = (error: unknown): void => {
    attempt.settle(failure(error));
  };

  let answer: unknown;
  try {
    answer = check(attempt.source as never, attempt.next.data as never);
  } catch (error) {
    onError(error);
    return;
  }
  if (answer === true) onPass();
  else if (isThenable(answer)) Promise.resolve(answer).then(onAnswer, onError);
  else onAnswer(answer);
}

/** The engine's edge test. Where `go` would wait for a paused state to resume, this refuses. */
function testEdge(attempt: Attempt): Refusal | undefined {
  const { source, next } = attempt;
  const { machine, node } = next;
  if (source && isPaused(source)) return refusal('closed', `${quote(source.node.name)} is paused`);
  const obstacle = isStopped(machine) ? 'stopped' : whyClosed(machine, source?.node, node, attempt);
  if (obstacle === undefined) return undefined;
  return refusal('closed', obstacleInWords(obstacle, machine, source?.node, node));
}
