import type { Obstacle, Visit } from '../seam/index.js';
import { isComputed, whyRefusedTo, type Destination, type Target } from '../targets/internal.js';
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
