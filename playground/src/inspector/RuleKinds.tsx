import type { ChartRule } from 'enum-fsm/chart';
import { useState, type ReactNode } from 'react';
import { tell } from '../browser/notices';
import { lostBetween, ruleOf, type Parts } from '../chart/kinds';
import { kindOf, ruleInWords, type RuleKind } from '../chart/rules';
import { Button } from '../controls/Button';
import { TextField } from '../controls/fields';
import { useSheet } from '../work/editing';
import { checkSeconds } from './seconds';

const KINDS: Record<RuleKind, { title: string; subject: string }> = {
  when: { title: 'When', subject: 'Condition' },
  after: { title: 'After', subject: 'Seconds' },
  event: { title: 'On event', subject: 'Event' },
  switch: { title: 'Switch', subject: 'Input' },
};
const ALL_KINDS = Object.keys(KINDS) as RuleKind[];

interface Props {
  rule: ChartRule;
  /** With those that it had as a rule of another kind. */
  parts: Parts;
  /** Says whether the rule was taken. */
  onChange: (rule: ChartRule) => boolean;
  /** The fields of the rule as it is. */
  children: ReactNode;
}

/** Changes a rule's kind. It makes nothing up: the rule stays as it is until it has what it needs. */
export function RuleKinds({ rule, parts, onChange, children }: Props): ReactNode {
  const { drafts } = useSheet();
  const [wish, setWish] = useState(() => ({
    of: rule,
    kind: ALL_KINDS.find((it) => !ruleOf(it, parts) && drafts.textFor(KINDS[it].subject, '')),
  }));
  const wanted = wish.of === rule ? wish.kind : undefined;
  const choose = (kind: RuleKind, from: Parts): void => {
    const next = ruleOf(kind, from);
    setWish({ of: rule, kind: next ? undefined : kind });
    if (!next || kind === kindOf(rule) || !onChange(next)) return;
    const lost = lostBetween(rule, next).join(', ');
    if (lost) tell(`This kind of rule has no place for: ${lost}. Undo brings that back.`);
  };
  return (
    <>
      <div className="row" role="group" aria-label="Kind of rule">
        {ALL_KINDS.map((kind) => (
          <Button
            key={kind}
            aria-pressed={kind === (wanted ?? kindOf(rule))}
            onClick={() => {
              choose(kind, parts);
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
              if (wanted !== 'after' || checkSeconds(subject))
                choose(wanted, { ...parts, [wanted]: subject });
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
