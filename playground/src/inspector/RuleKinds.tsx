import type { ChartRule } from 'enum-fsm/chart';
import { useState, type ReactNode } from 'react';
import { tell } from '../browser/notices';
import { conditionOf, convertRule, kindOf, ruleInWords, type RuleKind } from '../chart/rules';
import { Button } from '../controls/Button';
import { TextField } from '../controls/fields';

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

/** Changes a rule's kind. It makes nothing up: the rule stays as it is until it has what it needs. */
export function RuleKinds({ rule, onChange, children }: Props): ReactNode {
  const [wish, setWish] = useState<{ of: ChartRule; kind: RuleKind }>();
  const wanted = wish?.of === rule ? wish.kind : undefined;
  const convert = (kind: RuleKind, subject: string): void => {
    const { rule: next, lost } = convertRule(rule, kind, subject);
    if (onChange(next) && lost.length)
      tell(`This kind of rule has no place for: ${lost.join(', ')}. Undo brings that back.`);
  };
  const choose = (kind: RuleKind): void => {
    const isReady = kind === 'when' || kind === 'switch';
    const condition = isReady && !('switch' in rule) ? conditionOf(rule) : undefined;
    if (kind === kindOf(rule)) setWish(undefined);
    else if (condition) convert(kind, condition);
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
