import type { ChartRule } from 'enum-fsm/chart';
import { REMAIN } from './names';

export type RuleKind = 'when' | 'after' | 'event' | 'switch';

/** One place that a rule can lead to. */
export interface Outcome {
  to: string;
  /** As a trace names it. */
  label: string | undefined;
  words: string;
}

export function kindOf(rule: ChartRule): RuleKind {
  if ('when' in rule) return 'when';
  if ('switch' in rule) return 'switch';
  return 'after' in rule ? 'after' : 'event';
}

export function conditionOf(rule: ChartRule): string | undefined {
  if ('when' in rule) return rule.when;
  return 'switch' in rule ? rule.switch : rule.if;
}

export function outcomesOf(rule: ChartRule): Outcome[] {
  const plain = (to: string, label: string): Outcome => ({ to, label, words: label });
  if ('switch' in rule)
    return Object.entries(rule.cases).map(([value, to]) =>
      plain(to, `${rule.label ?? rule.switch} is ${value}`),
    );
  if ('when' in rule) {
    const label = rule.label ?? rule.when;
    const otherwise = rule.else === undefined ? [] : [plain(rule.else, `not ${label}`)];
    return [plain(rule.to, label), ...otherwise];
  }
  const label = rule.label ?? rule.if;
  const cause = 'after' in rule ? `after ${rule.after} s` : `on ${rule.event}`;
  return [{ to: rule.to, label, words: label === undefined ? cause : `${cause} (${label})` }];
}

export function ruleInWords(rule: ChartRule): string {
  const outcomes = outcomesOf(rule);
  const moves = outcomes.filter(({ to }) => to !== REMAIN);
  return (moves.length ? moves : outcomes).map(({ words, to }) => `${words} → ${to}`).join(', ');
}

/** A rule of another kind that leads to the same state, and keeps the condition if it can. */
export function convertRule(rule: ChartRule, kind: RuleKind, input: string): ChartRule {
  const to = outcomesOf(rule).find((outcome) => outcome.to !== REMAIN)?.to ?? REMAIN;
  const condition = conditionOf(rule);
  const rest = { label: rule.label };
  if (kind === 'when') return { when: condition ?? input, to, ...rest };
  if (kind === 'switch') return { switch: condition ?? input, cases: { true: to }, ...rest };
  return kind === 'after' ? { after: 1, to, ...rest } : { event: 'next', to, ...rest };
}

/** A rule with its targets mapped. Those mapped to `undefined` go, and with the last the rule. */
export function retarget(rule: ChartRule, map: (to: string) => string | undefined): ChartRule[] {
  if ('switch' in rule) {
    const before = Object.entries(rule.cases);
    const cases = before.flatMap(([value, target]) => {
      const to = map(target);
      return to === undefined ? [] : [[value, to] as const];
    });
    return cases.length || !before.length ? [{ ...rule, cases: Object.fromEntries(cases) }] : [];
  }
  const to = map(rule.to);
  if (!('when' in rule) || rule.else === undefined)
    return to === undefined ? [] : [{ ...rule, to }];
  const otherwise = map(rule.else);
  const leadsNowhere = (to ?? REMAIN) === REMAIN && (otherwise ?? REMAIN) === REMAIN;
  return leadsNowhere ? [] : [{ ...rule, to: to ?? REMAIN, else: otherwise }];
}
