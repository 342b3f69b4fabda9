import type { ChartRule } from 'enum-fsm/chart';
import { useState, type ReactNode } from 'react';
import { tell } from '../browser/notices';
import {
  causeOf,
  conditionOf,
  convertRule,
  isSameRule,
  kindOf,
  ruleInWords,
  type RuleKind,
} from '../chart/rules';
import { Button } from '../controls/Button';
import { TextField } from '../controls/fields';
import { checkSeconds } from './seconds';

const KINDS: Record<RuleKind, { title: string; subject: string }> = {
  when: { title: 'When', subject: 'Condition' },
  after: { title: 'After', subject: 'Seconds' },
  event: { title: 'On event', subject: 'Event' },
  switch: { title: 'Switch', subject: 'Input' },
};

interface Props {
  rule: ChartRule;
  /** Says whether the rule was taken. */
  onChange: (rule: ChartRule) => boolean;
  /** The fields of the rule as it is. */
  children: ReactNode;
}

/**
 * Changes a rule's kind, and back. It makes nothing up: the rule stays as it is until it has what
 * it needs.
 */
export function RuleKinds({ rule, onChange, children }: Props): ReactNode {
  const [wish, setWish] = useState<{ of: ChartRule; kind: RuleKind }>();
  const wanted = wish?.of === rule ? wish.kind : undefined;
  // What the rule was before each change of kind, and what the last change made of it.
  const [past, setPast] = useState<{ forms: ChartRule[]; result?: ChartRule }>({ forms: [] });
  const isUntouched = !!past.result && isSameRule(past.result, rule);
  const become = (next: ChartRule): boolean => {
    if (!onChange(next)) return false;
    setPast({ forms: [...past.forms, rule], result: next });
    return true;
  };
  const convert = (kind: RuleKind, subject: string): void => {
    if (kind === 'after' && !checkSeconds(subject)) return;
    const { rule: next, lost } = convertRule(rule, kind, subject);
    if (become(next) && lost.length)
      tell(`This kind of rule has no place for: ${lost.join(', ')}. Undo brings that back.`);
  };
  const choose = (kind: RuleKind): void => {
    const former = past.forms.findLast((it) => kindOf(it) === kind);
    const needsCondition = kind === 'when' || kind === 'switch';
    const condition = 'switch' in rule ? undefined : conditionOf(rule);
    const subject = needsCondition ? condition : former && causeOf(former);
    // A condition that was typed for this kind has to come along to one that had none.
    const isWayBack =
      isUntouched && former === past.forms.at(-1) && !(condition && former && !conditionOf(former));
    if (kind === kindOf(rule)) setWish(undefined);
    else if (former && isWayBack) become(former);
    else if (subject) convert(kind, subject);
    else setWish({ of: rule, kind });
  };
  return (
    <>
      <div className="row" role="group" aria-label="Kind of rule">
        {(Object.keys(KINDS) as RuleKind[]).map((kind) => (
          <Button
            key={kind}
            aria-pressed={kind === (wanted ?? kindOf(rule))}
            onClick={() => {
              choose(kind);
            }}
          >
            {KINDS[kind].title}
          </Button>
        ))}
      </div>
      {wanted ? (
        <>
          <TextField
            key={wanted}
            autoFocus
            label={KINDS[wanted].subject}
            placeholder="Type it, then Enter"
            value=""
            onChange={(subject) => {
              convert(wanted, subject);
            }}
          />
          <p className="muted">Until then, the rule stays: {ruleInWords(rule)}</p>
        </>
      ) : (
        children
      )}
    </>
  );
}
