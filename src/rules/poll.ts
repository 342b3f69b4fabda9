import { isLive, passes, type Agenda, type Machine, type Node, type Visit } from '../seam/index.js';
import { isRoute, leaping } from '../targets/internal.js';
import { follow, judge } from './judge.js';
import { planOf, type Rule } from './plan.js';

export function pollInTick(machine: Machine): void {
  if (leaping.get(machine.root) === undefined) poll(machine.visit as Visit);
}

export function planPolls({ machine, node }: Visit, agenda: Agenda): void {
  if (planOf(machine.graph, node).polled.length) agenda.needsTicks = true;
}

/** Tries the `when` rules and strategies, until one holds. A probe leaves the scores as they are. */
export function poll(visit: Visit, mayGo?: (to: Node) => boolean, isProbe?: boolean): void {
  const rules = planOf(visit.machine.graph, visit.node).polled;
  let wildcardsSilenced = false;
  for (let index = 0; index < rules.length && isLive(visit); index++) {
    const rule = rules[index] as Rule;
    if ((rule.wildcard && wildcardsSilenced) || (isProbe && rule.kind === 'strategy')) continue;
    const verdict = judge(rule, visit, undefined, isProbe);
    if (typeof verdict !== 'string') {
      const isBarred = mayGo && !mayGo(isRoute(verdict) ? verdict.target : verdict);
      if (isBarred || follow(rule, verdict, visit)) return;
    } else if (
      verdict === 'current' &&
      (rule.wildcard || rule.keepsState) &&
      passes(rule.guard, visit)
    ) {
      if (!rule.wildcard) return;
      wildcardsSilenced = true;
    }
  }
}
