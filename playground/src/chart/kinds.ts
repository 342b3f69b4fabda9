// Takes a rule apart, and builds one of another kind from the parts.
import type { ChartRule } from 'enum-fsm/chart';
import { REMAIN } from './names';
import { outcomesOf, type RuleKind } from './rules';

/** All that a rule of any kind can have. Each kind's subject is under the kind's name. */
export interface Parts extends Partial<Record<RuleKind, string>> {
  to: string;
  else?: string;
  cases?: Record<string, string>;
  reenter?: boolean;
  label?: string;
  /** The condition as it was written, if only its Else led anywhere. */
  unless?: string;
}

/** A part that this kind has a place for is there even if `undefined`, and so replaces an old one. */
export function partsOfRule(rule: ChartRule): Parts {
  const { label } = rule;
  if ('when' in rule)
    return rule.to === REMAIN && rule.else
      ? { when: `!(${rule.when})`, unless: rule.when, to: rule.else, else: REMAIN, label }
      : { when: rule.when, unless: undefined, to: rule.to, else: rule.else, label };
  if (!('switch' in rule)) {
    const cause = 'after' in rule ? { after: String(rule.after) } : { event: rule.event };
    return { ...cause, when: rule.if, to: rule.to, reenter: rule.reenter, label };
  }
  const { true: to, false: otherwise, ...others } = rule.cases;
  // A switch on true and false is a When in other words.
  if (to !== undefined && !Object.keys(others).length) {
    const parts = partsOfRule({ when: rule.switch, to, else: otherwise, label });
    return { ...parts, switch: undefined, cases: undefined };
  }
  const first = Object.values(rule.cases).find((it) => it !== REMAIN);
  return { switch: rule.switch, cases: rule.cases, to: first ?? REMAIN, label };
}

/** `undefined` if the parts lack the kind's subject. */
export function ruleOf(kind: RuleKind, parts: Parts): ChartRule | undefined {
  const { when, unless, to, cases, reenter, label } = parts;
  const subject = parts[kind] ?? (kind === 'switch' ? when : undefined);
  if (subject === undefined) return undefined;
  if (kind === 'after') return { after: Number(subject), to, if: when, reenter, label };
  if (kind === 'event') return { event: subject, to, if: when, reenter, label };
  const test =
    unless !== undefined && subject === `!(${unless})`
      ? { when: unless, to: REMAIN, else: to }
      : { when: subject, to, else: parts.else };
  if (kind === 'when') return { ...test, label };
  if (!cases) {
    const otherwise = test.else === undefined ? undefined : { false: test.else };
    return { switch: test.when, cases: { true: test.to, ...otherwise }, label };
  }
  const [first] = Object.entries(cases).find(([, it]) => it !== REMAIN) ?? [];
  return { switch: subject, cases: first === undefined ? cases : { ...cases, [first]: to }, label };
}

/** What a rule has that one of another kind has no place for, in words. */
export function lostBetween(old: ChartRule, next: ChartRule): string[] {
  const [had, has] = [partsOfRule(old), partsOfRule(next)];
  const ways = outcomesOf(old).map(({ words, to }) => `${words} → ${to}`);
  const words = {
    after: `after ${had.after ?? ''} s`,
    event: `on ${had.event ?? ''}`,
    when: had.when,
    else: had.else === REMAIN ? undefined : ways[1],
    cases: ways.join(', '),
    reenter: 'may re-enter',
  };
  return (Object.keys(words) as (keyof typeof words)[]).flatMap((part) =>
    had[part] && !has[part] ? (words[part] ?? []) : [],
  );
}
