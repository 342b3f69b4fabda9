// The queue and the lock, as far as an extra may use them.
import { backlogOf, fail, holdOf, type Failure, type Job, type Waiter } from '../core/backlog.js';
import { isAsleep, wakeFor } from '../core/lifecycle.js';
import type { Machine } from '../core/machine.js';
import type { Cause, Obstacle } from '../core/moments.js';
import type { Node } from '../core/node.js';
import { catchUp, mustWait, request, step } from '../core/step.js';
import { Visit } from '../core/visit.js';
import { withoutCaller } from './callbacks.js';
import { machineAt } from './casts.js';

/**
 * Requests a job for an extra's own call. As `go` does, a machine's request starts it, if it is
 * asleep when the turn comes. A visit's request starts nothing.
 */
export function act(asker: Machine | Visit, job: Job): boolean {
  if (asker instanceof Visit) return request(asker.machine, job);
  if (cannotWake(asker) && !mustWait(asker)) throw asker.graph.noInitialError();
  return request(asker, actInTurn, asker, job);
}

function actInTurn(machine: Machine, job: Job): unknown {
  if (!cannotWake(machine)) return wakeFor(machine, job);
  fail(machine, machine.graph.noInitialError());
  return false;
}

/** Whether a machine is asleep, and has no initial state to be started in. */
function cannotWake(machine: Machine): boolean {
  return isAsleep(machine) && !machine.graph.initial;
}

/** Whether a step of the machine's tree is under way. */
export function isInStep({ root }: Machine): boolean {
  return root.locked;
}

/** Does a job at once: in the step that is under way, or else as a step of its own. */
export function inStep(machine: Machine, job: Job, isLate?: boolean): unknown {
  catchUp(machine);
  return isInStep(machine) ? job() : step(machine.root, job, undefined, undefined, isLate);
}

/** The same for a request that a promise has set off. An error that nobody takes goes unhandled. */
export function inLateStep(machine: Machine, job: Job): void {
  catchUp(machine, true);
  withoutCaller(() => inStep(machine, job, true));
}

/** Whether requests are waiting for their turn. */
export function hasQueue({ root }: Machine): boolean {
  return root.backlog?.head !== undefined;
}

/** Sees to it that the step under way raises `drained`, which one without requests does not. */
export function requireDrain(machine: Machine): void {
  backlogOf(machine);
}

/** Has a waiter called after each step. Returns the failures that the step under way has had. */
export function addWaiter(machine: Machine, waiter: Waiter): Failure[] {
  const { waiters, failures } = backlogOf(machine);
  waiters.add(waiter);
  return [...failures];
}

/** The departures of a tree whose async exit hooks are still running. */
export function departuresOf({ root }: Machine): readonly Visit[] {
  return root.backlog?.departures ?? [];
}

/** Adds to the rest of a step that an async exit has interrupted. Says whether one has. */
export function postpone(machine: Machine, rest: () => void): boolean {
  const hold = holdOf(machine);
  if (!hold) return false;
  const { resume } = hold;
  hold.resume = () => {
    resume();
    if (!postpone(machine, rest)) rest();
  };
  return true;
}

/** Tells those who trace that a request was turned down. */
export function refuse(
  asker: Machine | Visit,
  to: Node | undefined,
  obstacle: Obstacle,
  cause: Cause,
): false {
  machineAt(asker).graph.moments.refused?.(asker, to, obstacle, cause);
  return false;
}
