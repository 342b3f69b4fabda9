import { quote } from '../core/errors.js';
import type { Graph } from '../core/graph.js';

/** A duration is over within this share of its length, so thirty ticks of `1 / 60` reach 0.5. */
export const TOLERANCE = 1e-9;

/** Returns a duration, or refuses it. `what` names it in the message. */
export function checkDuration(graph: Graph, what: string, value: unknown): number {
  if (typeof value === 'number' && value >= 0 && value < Infinity) return value;
  throw graph.error('invalid-time', `${what} is ${quote(value)}. Use a finite number >= 0.`);
}
