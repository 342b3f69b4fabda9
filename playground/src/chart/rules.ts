import type { ChartRule } from 'enum-fsm/chart';
import { REMAIN } from './names';

export type RuleKind = 'when' | 'after' | 'event' | 'switch';

/** One place that a rule can lead to. */
export interface Outcome {
  to: string;
  /** As a trace names it. */
  label: string | undefined;
  words: string;
  /** As `words`, with the condition that a label stands for. */
  detail: string;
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
  const condition = conditionOf(rule);
  const label = rule.label ?? condition;
  const meaning = rule.label === undefined || condition === undefined ? '' : `: ${condition}`;
  const plain = (to: string, words: string): Outcome => ({
    to,
    label: words,
    words,
    detail: words + meaning,
  });
  if ('switch' in rule)
    return Object.entries(rule.cases).map(([value, to]) => plain(to, `${label ?? ''} is ${value}`));
  if ('when' in rule) {
    const otherwise = rule.else === undefined ? [] : [plain(rule.else, `not ${label ?? ''}`)];
    return [plain(rule.to, label ?? ''), ...otherwise];
  }
  const cause = 'after' in rule ? `after ${rule.after} s` : `on ${rule.event}`;
  const inWords = (note: string): string =>
    label === undefined ? cause : `${cause} (${label}${note})`;
  return [{ to: rule.to, label, words: inWords(''), detail: inWords(meaning) }];
}

export function ruleInWords(rule: ChartRule): string {
  const outcomes = outcomesOf(rule);
  const moves = outcomes.filter(({ to }) => to !== REMAIN);
  return (moves.length ? moves : outcomes).map(({ words, to }) => `${words} → ${to}`).join(', ');
}

/**
 * A rule with its targets mapped. Those mapped to `undefined` go, and with the last the rule.
 * `canRemain` is false where a state has taken the name of that keyword.
 */
export function retarget(
  rule: ChartRule,
  map: (to: string) => string | undefined,
  canRemain: boolean,
): ChartRule[] {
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
  if (to !== undefined && otherwise !== undefined) return [{ ...rule, to, else: otherwise }];
  const left = to ?? otherwise;
  if (left === undefined || (canRemain && left === REMAIN)) return [];
  if (to !== undefined) return [{ ...rule, to, else: undefined }];
  return canRemain
    ? [{ ...rule, to: REMAIN, else: left }]
    : [{ ...rule, when: `!(${rule.when})`, to: left, else: undefined }];
}
