// The checks of arguments that the core and the extras share.
import { quote } from './errors.js';
import type { Graph } from './graph.js';

/** Returns a length of time, or refuses it. `what` names it in the message. */
export function checkDuration(graph: Graph, what: string, value: unknown): number {
  if (Number.isFinite(value) && (value as number) >= 0) return value as number;
  throw graph.error(
    'invalid-time',
    `${what} is ${quote(value)}. Use a finite number of 0 or more.`,
  );
}

/** Refuses what is no function, and a generator, whose body a call would not run. */
export function checkHook(graph: Graph, what: string, hook: unknown): void {
  if (typeof hook !== 'function')
    throw graph.error('invalid-hook', `${what} is ${quote(hook)}. Use a function.`);
  if ({}.toString.call(hook).includes('Generator'))
    throw graph.error('invalid-hook', `${what} is a generator. Use enum-fsm/sequence instead.`);
}
