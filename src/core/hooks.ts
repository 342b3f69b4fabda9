// Calls users' code. What that throws is kept for the end of the step, and a promise is followed.
import { backlogOf, fail } from './backlog.js';
import { quote } from './errors.js';
import type { Machine } from './machine.js';
import type { Hook, HookName } from './node.js';
import { Phase } from './phase.js';
import { aheadOfQueue, catchUp, release, step } from './step.js';
import type { Visit } from './visit.js';
import { hasUnfinished, unfinished, workOf, type Role, type Work } from './work.js';

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';
}

/** Folds a list of hooks into one. A list is never edited, so one that is being run holds. */
export function fold(name: HookName, parts: readonly Hook[]): Hook | undefined {
  return parts.length > 1
    ? Object.assign(runHooks.bind(undefined, name, parts), { parts })
    : parts[0];
}

export function runHooks(role: Role, hooks: readonly Hook[], visit: Visit): void {
  for (const hook of hooks)
    if (role !== 'update' || visit.phase === Phase.Live) runHook(role, hook, visit);
}

export function runHook(role: Role, hook: Hook, visit: Visit): void {
  try {
    const result = hook(visit as never);
    if (result !== undefined) checkResult(result, visit, role, hook);
  } catch (error) {
    fail(visit.machine, error);
  }
}

/** Follows a promise, and refuses what the user cannot have meant to be ignored. */
function checkResult(result: unknown, visit: Visit, role: Role, hook: Hook): void {
  const work = role === 'update' ? undefined : { hook, role };
  if (followIfPromise(visit.machine, result, visit, work)) {
    if (!work) throw asyncHookError(visit, role);
  } else if (role === 'enter' && typeof result === 'function') {
    throw hookError(
      visit,
      role,
      'returned a function. Clean up with during(), or put braces around its body.',
    );
  }
}

/** Calls a listener, which nothing waits for. */
export function tell(machine: Machine, listener: () => unknown): void {
  try {
    followIfPromise(machine, listener());
  } catch (error) {
    fail(machine, error);
  }
}

/**
 * Says whether a user's function has returned a promise, whose rejection is then reported. With
 * `work`, the visit is busy until it settles.
 */
export function followIfPromise(
  machine: Machine,
  result: unknown,
  visit?: Visit,
  work?: Work,
): boolean {
  if (!isThenable(result)) return false;
  void follow(machine, result, visit, work);
  return true;
}

export function asyncHookError(visit: Visit, role: string): Error {
  return hookError(visit, role, 'is async, but must finish at once. Move the waiting to enter.');
}

function hookError({ machine, node }: Visit, role: string, problem: string): Error {
  return machine.graph.error('invalid-hook', `the ${role} hook of ${quote(node.name)} ${problem}`);
}

/** Follows a promise to its end, which is a step of its own. What that throws goes unhandled. */
async function follow(
  machine: Machine,
  promise: PromiseLike<unknown>,
  visit: Visit | undefined,
  work: Work | undefined,
): Promise<void> {
  if (visit && work) unfinished.set(visit, [...workOf(visit), work]);
  try {
    await promise;
  } catch (error) {
    if (visit?.phase !== Phase.Ended || (error as Error | undefined)?.name !== 'AbortError')
      fail(machine, error);
  }
  if (visit)
    unfinished.set(
      visit,
      workOf(visit).filter((other) => other !== work),
    );
  catchUp(machine);
  step(machine.root, resumeIfFree, machine, undefined, true);
}

/** Finishes the change that was held, once its last async exit is over. */
function resumeIfFree(machine: Machine): void {
  const backlog = backlogOf(machine);
  const { hold } = backlog;
  if (!hold || backlog.departures.some(hasUnfinished)) return;
  release(machine);
  aheadOfQueue(machine.root, hold.resume, hold.lastRequest);
}
