// Durations, counts and payloads, each of which may be a function of the visit.
import { ask, checkDuration, quote, type Graph, type Visit } from '../seam/index.js';
import type { Amount } from './steps.js';

export function valueOf(given: unknown, visit: Visit): unknown {
  return typeof given === 'function' ? (given as (visit: Visit) => unknown)(visit) : given;
}

export function durationOf(duration: Amount, visit: Visit): number {
  if (typeof duration === 'number') return duration;
  const what = `a duration in the sequence of ${quote(visit.node.name)}`;
  return checkDuration(visit.machine.graph, what, ask(duration, visit));
}

export function countOf(count: Amount, visit: Visit): number {
  if (typeof count === 'number') return count;
  const what = `a count in the sequence of ${quote(visit.node.name)}`;
  return checkCount(visit.machine.graph, what, ask(count, visit));
}

/** Returns a number of rounds, or refuses it. `what` names it in the message. */
export function checkCount(graph: Graph, what: string, count: unknown): number {
  if (typeof count === 'number' && count >= 0 && Math.floor(count) === count) return count;
  throw graph.error(
    'invalid-argument',
    `${what} is ${quote(count)}. Use a whole number of 0 or more, or Infinity.`,
  );
}
