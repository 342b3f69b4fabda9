import { momentsOf, passes, runHook, type Hook, type Message, type Visit } from '../seam/index.js';
import { follow, judge } from './judge.js';
import { planOf, type Rule } from './plan.js';

/** Tries a state's rules for an event, until one takes it. */
export function takeEvent(visit: Visit, { event, payload }: Message): true | undefined {
  const rules = planOf(visit.machine.graph, visit.node).events.get(event);
  for (let index = 0; rules !== undefined && index < rules.length; index++)
    if (tryRule(rules[index] as Rule, visit, payload)) return true;
  return undefined;
}

function tryRule(rule: Rule, visit: Visit, payload: unknown): boolean {
  const { callback, guard } = rule;
  if (callback && passes(guard, visit, payload)) {
    runWithPayload(callback, visit, payload);
    return true;
  }
  const verdict = callback ? 'guard' : judge(rule, visit, payload);
  if (typeof verdict !== 'string' && follow(rule, verdict, visit, payload)) return true;
  momentsOf(visit.machine.graph).skipped?.(
    visit,
    rule,
    typeof verdict === 'string' ? verdict : 'guard',
  );
  return false;
}

function runWithPayload(callback: Hook, visit: Visit, payload: unknown): void {
  runHook('callback', (scope) => callback(scope, payload as never), visit);
}
