import type { ChartRule } from 'enum-fsm/chart';
import { useState, type ReactNode } from 'react';
import { moved } from '../chart/edits';
import { targetsFrom } from '../chart/jumps';
import { partsOfRule, type Parts } from '../chart/kinds';
import { ANY_STATE, stateAt, statePath } from '../chart/path';
import { Check, Choice, ChoiceField, Row, TextField } from '../controls/fields';
import type { TextBoxProps } from '../controls/TextBox';
import { useSheet } from '../work/editing';
import { Cases } from './Cases';
import { RuleKinds } from './RuleKinds';
import { checkSeconds } from './seconds';
import type { StateProps } from './StateForm';

type Binding = Pick<TextBoxProps, 'value' | 'onChange'>;

export function RuleForm({ chart, at, name, index }: StateProps & { index: number }): ReactNode {
  const sheet = useSheet();
  const rules = stateAt(chart, at, name).rules ?? [];
  const rule = rules[index];
  // By what the rule says, so that its parts follow it through Undo and a change of priority.
  const [kept] = useState(() => new Map<string, Parts>());
  if (!rule) return null;
  const keyOf = (it: ChartRule): string => JSON.stringify([at, name, partsOfRule(it)]);
  const parts = { ...kept.get(keyOf(rule)), ...partsOfRule(rule) };
  const targets = targetsFrom(chart, at);
  const put = (next: ChartRule): boolean => {
    kept.set(keyOf(next), parts);
    return sheet.edit((draft) =>
      Object.assign(stateAt(draft, at, name), { rules: rules.with(index, next) }),
    );
  };
  /** The props of the field for one of the rule's keys. An optional key goes when it is emptied. */
  const bind = (key: string, value: string | undefined, isOptional = false): Binding => ({
    value: value ?? '',
    onChange: (text) => put({ ...rule, [key]: isOptional && !text ? undefined : text }),
  });
  const prioritise = (priority: string): void => {
    sheet.edit((draft) => {
      stateAt(draft, at, name).rules = moved(rules, index, Number(priority) - 1);
      return [...statePath(at, name), 'rules', Number(priority) - 1];
    });
  };
  return (
    <>
      <h2>Rule from {name === ANY_STATE ? 'any state' : name}</h2>
      <RuleKinds {...{ rule, parts }} onChange={put}>
        {'when' in rule && <TextField label="Condition" {...bind('when', rule.when)} />}
        {'after' in rule && (
          <TextField
            label="Seconds"
            value={String(rule.after)}
            onChange={(text) => checkSeconds(text) && put({ ...rule, after: Number(text) })}
          />
        )}
        {'event' in rule && <TextField label="Event" {...bind('event', rule.event)} />}
        {'switch' in rule ? (
          <>
            <TextField label="Input" {...bind('switch', rule.switch)} />
            <Cases
              cases={rule.cases}
              targets={targets}
              onChange={(cases) => put({ ...rule, cases })}
            />
          </>
        ) : (
          <ChoiceField label="Go to" options={targets} {...bind('to', rule.to)} />
        )}
        {'when' in rule && (
          <ChoiceField
            label="Else"
            none="(try the next rule)"
            options={targets}
            {...bind('else', rule.else, true)}
          />
        )}
        {('after' in rule || 'event' in rule) && (
          <TextField label="Only if" placeholder="always" {...bind('if', rule.if, true)} />
        )}
        <TextField label="Label" placeholder="none" {...bind('label', rule.label, true)} />
        <Row label="Priority">
          <Choice
            label="Priority"
            value={String(index + 1)}
            options={rules.map((_, other) => String(other + 1))}
            onChange={prioritise}
          />
          {('after' in rule || 'event' in rule) && (
            <Check
              label="may re-enter"
              value={!!rule.reenter}
              onChange={(on) => put({ ...rule, reenter: on || undefined })}
            />
          )}
        </Row>
      </RuleKinds>
    </>
  );
}
