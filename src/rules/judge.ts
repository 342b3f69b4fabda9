import { fail, type Obstacle, type Visit } from '../seam/index.js';
import {
  isComputed,
  travel,
  whyRefusedTo,
  type Destination,
  type Target,
} from '../targets/internal.js';
import type { Rule } from './plan.js';

/**
 * Where a rule with a target leads now, or else why it is skipped. Its guard is called only if the
 * edge is open, but before anything is drawn. A probe asks without meaning to go.
 */
export function judge(
  rule: Rule,
  visit: Visit,
  payload?: unknown,
  isProbe?: boolean,
): Destination | Obstacle {
  const to = rule.to as Target;
  if (isComputed(to)) return to.judge(visit, rule, rule.guard, payload, isProbe);
  return whyRefusedTo(to, visit, rule, rule.guard, payload, isProbe) ?? to;
}

/** Takes a rule to where it leads, and says whether it did. If its `data` throws, it does not. */
export function follow(
  rule: Rule,
  to: Destination,
  visit: Visit,
  payload?: unknown,
  carry?: number,
): boolean {
  let data = payload;
  try {
    if (rule.data !== undefined) data = rule.data(visit as never, payload as never);
  } catch (error) {
    fail(visit.machine, error);
    return false;
  }
  travel(to, visit, rule, data, carry, true);
  return true;
}
