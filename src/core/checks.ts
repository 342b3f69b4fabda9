// The checks of arguments that the core and the extras share.
import { FSMError, quote } from './errors.js';
import type { Graph } from './graph.js';
import type { Hook } from './node.js';

interface Tagged {
  [Symbol.toStringTag]?: string;
}

/** Returns a length of time, or refuses it. `what` names it in the message. */
export function checkDuration(graph: Graph, what: string, value: unknown): number {
  if (Number.isFinite(value) && (value as number) >= 0) return value as number;
  throw graph.error(
    'invalid-time',
    `${what} is ${quote(value)}. Use a finite number of 0 or more.`,
  );
}

/** Whether a value is a function, and no generator, whose body a call would not run. */
export function isHook(value: unknown): value is Hook {
  return (
    typeof value === 'function' && !(value as Tagged)[Symbol.toStringTag]?.includes('Generator')
  );
}

export function checkHook(graph: Graph, what: string, hook: unknown): void {
  if (isHook(hook)) return;
  const problem =
    typeof hook === 'function'
      ? 'a generator. Use enum-fsm/sequence instead'
      : `${quote(hook)}. Use a function`;
  throw graph.error('invalid-hook', `${what} is ${problem}.`);
}

/** Returns a table or some options, or refuses them. */
export function checkObject<Given>(graph: Graph | undefined, what: string, value: Given): Given {
  if (value && typeof value === 'object') return value;
  const problem = `${what} is ${quote(value)}. Use an object.`;
  throw graph?.error('invalid-argument', problem) ?? new FSMError('invalid-argument', problem);
}
