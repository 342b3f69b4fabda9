import { Phase, Visit, isOpen } from '../seam/index.js';
import { planOf, type Rule } from './book.js';
import { fire, holds, targetOf } from './judge.js';

/** Tries the `when` rules, until one changes the state. */
export function poll(visit: Visit): void {
  const rules = planOf(visit.machine.graph, visit.node)?.polled ?? [];
  let wildcardsSilenced = false;
  for (let index = 0; index < rules.length && visit.phase === Phase.Live; index++) {
    const rule = rules[index] as Rule;
    if (rule.wildcard && wildcardsSilenced) continue;
    const to = targetOf(rule, visit);
    if (to === visit.node) {
      if (rule.wildcard) wildcardsSilenced = holds(rule, visit);
    } else if (to && isOpen(visit, to) && holds(rule, visit)) {
      fire(rule, visit, new Visit(visit.machine, to));
    }
  }
}
