import { isLive, passes, type Machine, type Visit } from '../seam/index.js';
import { travel } from '../targets/internal.js';
import { judge } from './judge.js';
import { planOf, type Rule } from './plan.js';

/** Tries the `when` rules, until one changes the state. */
export function poll(machine: Machine): void {
  const visit = machine.visit as Visit;
  const rules = planOf(machine.graph, visit.node).polled;
  let wildcardsSilenced = false;
  for (let index = 0; index < rules.length && isLive(visit); index++) {
    const rule = rules[index] as Rule;
    if (rule.wildcard && wildcardsSilenced) continue;
    const verdict = judge(rule, visit);
    if (typeof verdict !== 'string') {
      travel(verdict, visit, rule, undefined, undefined, true);
      return;
    }
    if (rule.wildcard && verdict === 'current') wildcardsSilenced = passes(rule.guard, visit);
  }
}
