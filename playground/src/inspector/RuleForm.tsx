import type { ChartRule } from 'enum-fsm/chart';
import type { ReactNode } from 'react';
import { moveItem } from '../chart/edits';
import { targetsFrom } from '../chart/jumps';
import { ANY_STATE, idOf, stateAt, statePath } from '../chart/path';
import { BUILT_INS } from '../chart/vocabulary';
import { Check, Choice, ChoiceField, Row, TextField } from '../controls/fields';
import { useSheet, useEditing } from '../work/editing';
import { Cases } from './Cases';
import { RuleKinds } from './RuleKinds';
import { checkSeconds } from './seconds';
import type { StateProps } from './StateForm';

export function RuleForm({ chart, at, name, index }: StateProps & { index: number }): ReactNode {
  const editing = useEditing();
  const sheet = useSheet();
  const rules = stateAt(chart, at, name).rules ?? [];
  const rule = rules[index];
  if (!rule) return null;
  const { inputs } = editing.vocabulary();
  const targets = targetsFrom(chart, at);
  const put = (next: ChartRule): boolean =>
    sheet.edit((draft) => {
      stateAt(draft, at, name).rules?.splice(index, 1, next);
    });
  const prioritise = (priority: string): void => {
    sheet.edit((draft) => {
      moveItem(stateAt(draft, at, name).rules ?? [], index, Number(priority) - 1);
      return [...statePath(at, name), 'rules', Number(priority) - 1];
    });
  };
  return (
    <>
      <h2>Rule from {name === ANY_STATE ? 'any state' : name}</h2>
      <RuleKinds key={idOf([...statePath(at, name), index])} rule={rule} onChange={put}>
        {'when' in rule && (
          <TextField
            label="Condition"
            value={rule.when}

            onChange={(when) => {
              put({ ...rule, when });
            }}
          />
        )}
        {'after' in rule && (
          <TextField
            label="Seconds"
            value={String(rule.after)}
            onChange={(text) => {
              if (checkSeconds(text)) put({ ...rule, after: Number(text) });
            }}
          />
        )}
        {'event' in rule && (
          <TextField
            label="Event"
            value={rule.event}
            onChange={(event) => {
              put({ ...rule, event });
            }}
          />
        )}
        {'switch' in rule ? (
          <>
            <TextField
              label="Input"
              value={rule.switch}

              onChange={(input) => {
                put({ ...rule, switch: input });
              }}
            />
            <Cases
              cases={rule.cases}
              targets={targets}
              onChange={(cases) => {
                put({ ...rule, cases });
              }}
            />
          </>
        ) : (
          <ChoiceField
            label="Go to"
            value={rule.to}
            options={targets}
            onChange={(to) => {
              put({ ...rule, to });
            }}
          />
        )}
        {'when' in rule && (
          <ChoiceField
            label="Else"
            value={rule.else ?? ''}
            none="(try the next rule)"
            options={targets}
            onChange={(to) => {
              put({ ...rule, else: to || undefined });
            }}
          />
        )}
        {('after' in rule || 'event' in rule) && (
          <TextField
            label="Only if"
            placeholder="always"
            value={rule.if ?? ''}

            onChange={(text) => {
              put({ ...rule, if: text || undefined });
            }}
          />
        )}
        <TextField
          label="Label"
          placeholder="none"
          value={rule.label ?? ''}
          onChange={(label) => {
            put({ ...rule, label: label || undefined });
          }}
        />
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
              onChange={(on) => {
                put({ ...rule, reenter: on || undefined });
              }}
            />
          )}
        </Row>
      </RuleKinds>
      <Row label="Inputs">
        <span className="muted">{[...inputs, ...BUILT_INS].join(', ')}</span>
      </Row>
    </>
  );
}
