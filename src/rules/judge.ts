import {
  PROBE,
  holds,
  isComputed,
  resolve,
  whyClosedTo,
  whyVetoedTo,
  type Aim,
  type Destination,
  type Obstacle,
  type Visit,
} from '../seam/index.js';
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
  const aim = rule.to as Aim;
  const isDrawn = isComputed(aim) && aim.isDrawn;
  if (isDrawn && !holds(rule.guard, visit, payload)) return 'guard';
  const to = resolve(aim, visit, rule, isProbe);
  if (to === undefined) return 'nowhere';
  const obstacle = whyClosedTo(to, visit, rule);
  if (obstacle !== undefined) return obstacle;
  if (!isDrawn && !holds(rule.guard, visit, payload)) return 'guard';
  return whyVetoedTo(to, visit, isProbe ? PROBE : rule) ?? to;
}
