// Calls users' code. What that throws is kept for the end of the step, and a promise is followed.
import { backlogOf, fail } from './backlog.js';
import { quote } from './errors.js';
import type { Machine } from './machine.js';
import type { Hook, HookName, Node } from './node.js';
import { Phase } from './phase.js';
import { Slot } from './slot.js';
import { catchUp, release, step } from './step.js';
import type { Visit } from './visit.js';

/** Stands for a callback where a hook has its position in the state's list. */
export const CALLBACK = -1;

/** The positions of a visit's async hooks that have not finished. */
export const unfinished = new Slot<Visit, number[]>();

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';
}

/** Gives a state a new list of hooks, and folds it into the one function that the engine calls. */
export function setHooks(node: Node, name: HookName, hooks: readonly Hook[]): void {
  const runAll = name === 'update' ? runUpdateHooks : runHooks;
  node.hooks = { ...node.hooks, [name]: hooks };
  node[name] = hooks.length > 1 ? runAll.bind(undefined, hooks) : hooks[0];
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
    if (result !== undefined) followIfAsync(result, visit, position);
  } catch (error) {
    fail(visit.machine, error);
  }
}

function followIfAsync(result: unknown, visit: Visit, position: number | undefined): void {
  if (followIfPromise(visit.machine, result, visit, position) && position === undefined)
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
 * Says whether a user's function has returned a promise, whose rejection is then reported. With a
 * position, the visit is busy until it settles.
 */
export function followIfPromise(
  machine: Machine,
  result: unknown,
  visit?: Visit,
  position?: number,
): boolean {
  if (!isThenable(result)) return false;
  void follow(machine, result, visit, position);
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
  position: number | undefined,
): Promise<void> {
  const positions =
    visit && position !== undefined
      ? (unfinished.get(visit) ?? unfinished.set(visit, [] as number[]))
      : undefined;
  positions?.push(position as number);
  try {
    await promise;
  } catch (error) {
    if (visit?.phase !== Phase.Ended || (error as Error | undefined)?.name !== 'AbortError')
      fail(machine, error);
  }
  positions?.splice(positions.lastIndexOf(position as number), 1);
  catchUp(machine);
  step(machine.root, resumeIfFree, machine, undefined, true);
}

export function hasUnfinished(visit: Visit): boolean {
  return !!unfinished.get(visit)?.length;
}

/** Finishes the change that was held, once its last async exit is over. */
function resumeIfFree(machine: Machine): void {
  const { hold, departures } = backlogOf(machine);
  if (!hold || departures.some(hasUnfinished)) return;
  release(machine);
  hold.resume();
}
