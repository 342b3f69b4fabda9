import type { ChartRule } from 'enum-fsm/chart';
import type { ReactNode } from 'react';
import { moveItem } from '../chart/edits';
import { DEFAULT, REMAIN } from '../chart/names';
import { ANY_STATE, machineAt, stateAt, stateNames, statePath } from '../chart/path';
import { convertRule, kindOf, type RuleKind } from '../chart/rules';
import { Button } from '../panels/Button';
import { useSheet, useWorkspace } from '../work/context';
import { warn } from '../work/notices';
import { Check, Choice, ChoiceField, IconButton, Row, TextBox, TextField } from './fields';
import type { StateProps } from './StateForm';

const KINDS: Record<RuleKind, string> = {
  when: 'When',
  after: 'After',
  event: 'On event',
  switch: 'Switch',
};

export function RuleForm({ chart, at, name, index }: StateProps & { index: number }): ReactNode {
  const workspace = useWorkspace();
  const sheet = useSheet();
  const rules = stateAt(chart, at, name).rules ?? [];
  const rule = rules[index];
  if (!rule) return null;
  const { inputs } = workspace.vocabulary();
  const targets = [...new Set([...stateNames(machineAt(chart, at)), DEFAULT, REMAIN])];
  const put = (next: ChartRule): void => {
    sheet.edit((draft) => {
      stateAt(draft, at, name).rules?.splice(index, 1, next);
    });
  };
  const prioritise = (priority: string): void => {
    sheet.edit((draft) => {
      moveItem(stateAt(draft, at, name).rules ?? [], index, Number(priority) - 1);
      return [...statePath(at, name), 'rules', Number(priority) - 1];
    });
  };
  return (
    <>
      <h2>Rule from {name === ANY_STATE ? 'any state' : name}</h2>
      <div className="row" role="group" aria-label="Kind of rule">
        {(Object.keys(KINDS) as RuleKind[]).map((kind) => (
          <Button
            key={kind}
            aria-pressed={kind === kindOf(rule)}
            onClick={() => {
              if (kind !== kindOf(rule)) put(convertRule(rule, kind, workspace.someInput()));
            }}
          >
            {KINDS[kind]}
          </Button>
        ))}
      </div>
      {'when' in rule && (
        <TextField
          label="Condition"
          value={rule.when}
          suggestions={inputs}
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
            put({ ...rule, after: text ? Number(text) : NaN });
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
            suggestions={inputs}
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
          suggestions={inputs}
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
    </>
  );
}

function Cases({
  cases,
  targets,
  onChange,
}: {
  cases: Record<string, string>;
  targets: string[];
  onChange: (cases: Record<string, string>) => void;
}): ReactNode {
  const pairs = Object.entries(cases);
  const splice = (index: number, ...fresh: [string, string][]): void => {
    const next = pairs.toSpliced(index, 1, ...fresh);
    if (new Set(next.map(([value]) => value)).size < next.length)
      warn('This switch has that case already.');
    else onChange(Object.fromEntries(next));
  };
  return (
    <>
      {pairs.map(([value, to], index) => (
        <div className="item" key={value}>
          <TextBox
            label="Case"
            value={value}
            onChange={(next) => {
              splice(index, [next, to]);
            }}
          />
          <Choice
            label="Go to"
            value={to}
            options={targets}
            onChange={(next) => {
              splice(index, [value, next]);
            }}
          />
          <IconButton
            label="Remove case"
            onClick={() => {
              splice(index);
            }}
          >
            ×
          </IconButton>
        </div>
      ))}
      <TextField
        label="New case"
        placeholder="a value"
        value=""
        onChange={(value) => {
          splice(pairs.length, [value, REMAIN]);
        }}
      />
    </>
  );
}
