// Calls users' code. What that throws is kept for the end of the step, and a promise is followed.
import { backlogOf, fail } from './backlog.js';
import { quote } from './errors.js';
import type { Machine } from './machine.js';
import type { Hook, HookName } from './node.js';
import { Phase } from './phase.js';
import { Slot } from './slot.js';
import { catchUp, release, step } from './step.js';
import type { Visit } from './visit.js';

/** Stands for a callback where a hook has its position in the state's list. */
export const CALLBACK = -1;

/** A call of an async hook or callback. */
export interface Work {
  readonly hook: Hook;
  readonly position: number;
}

/** A visit's work that has not finished. */
const unfinished = new Slot<Visit, Work[]>();

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';
}

/** Folds a list of hooks into one. A list is never edited, so one that is being run holds. */
export function fold(name: HookName, parts: readonly Hook[]): Hook | undefined {
  const runAll = name === 'update' ? runUpdateHooks : runHooks;
  return parts.length > 1 ? Object.assign(runAll.bind(undefined, parts), { parts }) : parts[0];
}

export function runHooks(hooks: readonly Hook[], visit: Visit): void {
  for (let index = 0; index < hooks.length; index++) runHook(hooks[index] as Hook, visit, index);
}

function runUpdateHooks(hooks: readonly Hook[], visit: Visit): void {
  for (const hook of hooks) if (visit.phase === Phase.Live) runHook(hook, visit);
}

/** Runs a hook. An update hook, which must not be async, is given no position. */
export function runHook(hook: Hook, visit: Visit, position?: number): void {
  try {
    const result = hook(visit as never);
    if (result !== undefined) followIfAsync(result, visit, hook, position);
  } catch (error) {
    fail(visit.machine, error);
  }
}

function followIfAsync(result: unknown, visit: Visit, hook: Hook, position?: number): void {
  const work = position === undefined ? undefined : { hook, position };
  if (followIfPromise(visit.machine, result, visit, work) && !work)
    throw asyncHookError(visit, 'update');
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

export function asyncHookError({ machine, node }: Visit, kind: string): Error {
  return machine.graph.error(
    'invalid-hook',
    `the ${kind} hook of ${quote(node.name)} is async, but must finish at once. Move the waiting to enter.`,
  );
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

export function workOf(visit: Visit): readonly Work[] {
  return unfinished.get(visit) ?? [];
}

export function hasUnfinished(visit: Visit): boolean {
  return workOf(visit).length > 0;
}

/** Finishes the change that was held, once its last async exit is over. */
function resumeIfFree(machine: Machine): void {
  const { hold, departures } = backlogOf(machine);
  if (!hold || departures.some(hasUnfinished)) return;
  release(machine);
  hold.resume();
}
