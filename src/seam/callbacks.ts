// Users' functions that are not hooks of the core.
import { fail } from '../core/backlog.js';
import { quote } from '../core/errors.js';
import { asyncHookError, followIfPromise } from '../core/hooks.js';
import type { Hook } from '../core/node.js';
import type { Visit } from '../core/visit.js';

/** Whether a guard holds. One that throws does not. */
export function passes(guard: Hook | undefined, visit: Visit, payload?: unknown): boolean {
  if (guard === undefined) return true;
  try {
    const result = guard(visit as never, payload as never);
    return !!result && (result === true || checkNotAsync(visit, result));
  } catch (error) {
    fail(visit.machine, error);
    return false;
  }
}

/** Throws if what a guard returned is a promise, which would always count as true. */
export function checkNotAsync(visit: Visit, result: unknown): true {
  const { machine, node } = visit;
  if (!followIfPromise(machine, result, visit)) return true;
  throw machine.graph.error(
    'async-guard',
    `a guard in ${quote(node.name)} is async, but must answer at once. Return a boolean.`,
  );
}

/** Asks a user's function for a value. A promise is never a good one, but its rejection is reported. */
export function ask(question: (visit: never) => unknown, visit: Visit): unknown {
  const answer = question(visit as never);
  if (typeof answer === 'object') followIfPromise(visit.machine, answer, visit);
  return answer;
}

/** Runs a hook that takes an argument beside the visit, and must not be async. */
export function runAtOnce(hook: Hook, visit: Visit, kind: string, argument?: unknown): void {
  try {
    const result = hook(visit as never, argument as never);
    if (result !== undefined && followIfPromise(visit.machine, result, visit))
      throw asyncHookError(visit, kind);
  } catch (error) {
    fail(visit.machine, error);
  }
}

/** A copy of a hook that `off` leaves alone. */
export function pin(hook: (visit: Visit) => unknown): Hook {
  return Object.assign(hook.bind(undefined), { pinned: true as const });
}

/** Does something whose error has no caller, and is reported as a promise is that nobody awaits. */
export function withoutCaller(action: () => unknown): void {
  try {
    action();
  } catch (error) {
    // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors -- It is the user's.
    void Promise.reject(error);
  }
}

/** What a promise rejects with when that which it waits for is gone. */
export function abortError(message: string): Error {
  return Object.assign(new Error(message), { name: 'AbortError' });
}
