import { fail, isOpen, isThenable, quote, type Node, type Visit } from '../seam/index.js';
import type { Rule } from './book.js';

/** Whether a rule's guard holds. One that throws does not. */
export function holds({ guard }: Rule, visit: Visit, payload?: unknown): boolean {
  if (guard === undefined) return true;
  try {
    const result = guard(visit, payload);
    return !!result && (result === true || checkNotAsync(visit, result));
  } catch (error) {
    fail(visit.machine, error);
    return false;
  }
}

/** Throws if what a guard returned is a promise, which would always count as true. */
export function checkNotAsync({ machine, state }: Visit, result: unknown): true {
  if (!isThenable(result)) return true;
  throw machine.graph.error('async-guard', `async guard in ${quote(state)}. Return a boolean.`);
}

/** Where a rule leads from this visit, be that open or not. */
export function targetOf({ to, pick }: Rule, visit: Visit): Node | undefined {
  if (pick === undefined) return to;
  try {
    return pick(visit);
  } catch (error) {
    fail(visit.machine, error);
    return undefined;
  }
}

/** The target of a timer or an event, if it can be entered and the rule's guard agrees. */
export function acceptedTarget(rule: Rule, visit: Visit, payload?: unknown): Node | undefined {
  const to = targetOf(rule, visit);
  return to &&
    (to !== visit.node || rule.reenter) &&
    isOpen(visit, to) &&
    holds(rule, visit, payload)
    ? to
    : undefined;
}

/** Changes the state on the spot. */
export function fire(rule: Rule, visit: Visit, next: Visit): void {
  visit.machine.graph.engine.change(visit, next, rule);
}
