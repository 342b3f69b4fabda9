import { arrive } from './change.js';
import { quote } from './errors.js';
import type { Hook } from './node.js';
import { Phase } from './phases.js';
import { recordsOf } from './records.js';
import { backlogOf, fail, finish, release } from './step.js';
import type { Visit } from './visit.js';

type OnPromise = (visit: Visit, promise: PromiseLike<unknown>) => unknown;

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';
}

/** Calls a user's hook. What it throws is kept for the end of the step. */
export function call(hook: Hook, visit: Visit, onPromise: OnPromise): void {
  try {
    const result = hook(visit as never);
    if (result !== undefined && isThenable(result)) onPromise(visit, result);
  } catch (error) {
    fail(visit.machine, error);
  }
}

/** Runs enter or exit hooks. The loop is indexed because `for…of` is too large for V8 to inline. */
export function runHooks(hooks: readonly Hook[], visit: Visit): void {
  for (let index = 0; index < hooks.length; index++) call(hooks[index] as Hook, visit, follow);
}

export function refusePromise({ machine, state }: Visit): never {
  throw machine.graph.error('invalid-hook', `async update in ${quote(state)}. Use enter.`);
}

/** Follows an async hook to its end, which is a step of its own. What that throws goes unhandled. */
export async function follow(
  visit: Visit,
  script: PromiseLike<unknown>,
  counter: { scripts?: number } = recordsOf(visit),
): Promise<void> {
  counter.scripts = (counter.scripts ?? 0) + 1;
  try {
    await script;
  } catch (error) {
    if (visit.phase !== Phase.Ended || (error as Error | undefined)?.name !== 'AbortError')
      fail(visit.machine, error);
  }
  counter.scripts--;

  const { root } = visit.machine;
  const { held, exits } = backlogOf(root);
  root.busy = true;
  if (held && !exits.some((departure) => departure.records?.scripts)) {
    release(root);
    arrive(held.machine, held);
  }
  finish(root, true);
}
