import { matchName, type Chart, type ChartState } from 'enum-fsm/chart';
import { useEffect, useRef, type ReactNode } from 'react';
import { addRule, renameState, setExit } from '../chart/edits';
import { targetsFrom } from '../chart/jumps';
import { REMAIN } from '../chart/names';
import {
  ANY_STATE,
  machineAt,
  stateAt,
  stateNames,
  statePath,
  unlessEmpty,
  type Path,
} from '../chart/path';
import { ruleInWords } from '../chart/rules';
import { Button } from '../controls/Button';
import { Check, Choice, ChoiceField, Row, TextField } from '../controls/fields';
import { TextBox } from '../controls/TextBox';
import { useSheet, useSheetState, useEditing } from '../work/editing';

export interface StateProps {
  chart: Chart;
  at: Path;
  name: string;
}

const MOMENTS = { enter: 'Enter', update: 'Update', exit: 'Exit' } as const;
const COLORS = {
  green: '#3c9',
  blue: '#59f',
  purple: '#b7f',
  red: '#e44',
  yellow: '#fb3',
  grey: '#999',
};

export function StateForm({ chart, at, name }: StateProps): ReactNode {
  const sheet = useSheet();
  const state = stateAt(chart, at, name);
  const path = statePath(at, name);
  const isAny = name === ANY_STATE;
  const set = (part: ChartState): boolean =>
    sheet.edit((draft) => Object.assign(stateAt(draft, at, name), part));
  const rename = (to: string): boolean => sheet.edit((draft) => renameState(draft, at, name, to));
  const sought = useSheetState((it) => it.sought);
  const nameBox = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (!sought?.isNew || sought.path !== sheet.store.getState().selection) return;
    nameBox.current?.focus();
    nameBox.current?.select();
  }, [sought, sheet]);
  return (
    <>
      <h2>{isAny ? 'Any state' : 'State'}</h2>
      {!isAny && <TextField ref={nameBox} label="Name" value={name} onChange={rename} />}
      {!isAny && <Standing {...{ chart, at, name }} />}
      <Row label="Colour">
        {Object.entries(COLORS).map(([title, color]) => (
          <Button
            key={title}
            className="swatch"
            aria-label={title}
            aria-pressed={state.color === color}
            style={{ background: color }}
            onClick={() => set({ color })}
          />
        ))}
        <TextBox
          label="Colour"
          placeholder="none"
          value={state.color ?? ''}
          onChange={(color) => set({ color: color || undefined })}
        />
      </Row>
      {(['enter', 'update', 'exit'] as const).map((moment) => (
        <Actions
          key={moment}
          label={MOMENTS[moment]}
          names={state[moment] ?? []}
          onChange={(names) => set({ [moment]: unlessEmpty(names) })}
        />
      ))}
      <Row label="Rules">
        {state.rules?.map((rule, index) => (
          <Button
            key={index}
            className="chip rule"
            onClick={() => {
              sheet.seek([...path, 'rules', index]);
            }}
          >
            {index + 1}. {ruleInWords(rule)}
          </Button>
        ))}
        <Choice
          label="Add a rule"
          value=""
          none="+ rule to…"
          options={targetsFrom(chart, at).filter((to) => to !== REMAIN)}
          onChange={(to) => sheet.edit((draft) => addRule(draft, at, name, to))}
        />
      </Row>
    </>
  );
}

/** Whether a state is its machine's initial one, a final one or an exit. */
function Standing({ chart, at, name }: StateProps): ReactNode {
  const sheet = useSheet();
  const machine = machineAt(chart, at);
  const isMeant = (other: string): boolean => matchName(other, stateNames(machine)) === name;
  const isInitial = machine.initial !== undefined && isMeant(machine.initial);
  const [exit = name, exitTo = ''] =
    Object.entries(machine.exits ?? {}).find(([key]) => isMeant(key)) ?? [];
  const setFinal = (isFinal: boolean): void => {
    const others = machine.final?.filter((other) => !isMeant(other)) ?? [];
    sheet.edit((draft) => {
      machineAt(draft, at).final = unlessEmpty(isFinal ? [...others, name] : others);
    });
  };
  return (
    <>
      <Row label="Is">
        <Check
          label="initial"
          value={isInitial}
          disabled={isInitial}
          onChange={() => sheet.edit((draft) => (machineAt(draft, at).initial = name))}
        />
        {at.length > 0 && (
          <Check label="final" value={!!machine.final?.some(isMeant)} onChange={setFinal} />
        )}
      </Row>
      {at.length > 0 && (
        <ChoiceField
          label="Exits to"
          value={exitTo}
          none="(it is no exit)"
          options={stateNames(machineAt(chart, at.slice(0, -4)))}
          onChange={(to) => {
            sheet.edit((draft) => {
              setExit(draft, at, exit, to || undefined);
            });
          }}
        />
      )}
    </>
  );
}

function Actions({
  label,
  names,
  onChange,
}: {
  label: string;
  names: string[];
  onChange: (names: string[]) => void;
}): ReactNode {
  const editing = useEditing();
  const { actions } = editing.vocabulary();
  const adder = {
    label: `Add ${label.toLowerCase()} action`,
    value: '',
    onChange: (name: string) => {
      onChange([...names, name]);
    },
  };
  return (
    <Row label={label}>
      {names.map((name, index) => (
        <Button
          key={index}
          className="chip"
          title={`Remove ${name}`}
          onClick={() => {
            onChange(names.toSpliced(index, 1));
          }}
        >
          {name} ×
        </Button>
      ))}
      {actions.length > 0 && <Choice {...adder} none="+ action" options={actions} />}
      {!editing.isComplete && (
        <TextBox {...adder} label={`New ${label.toLowerCase()} action`} placeholder="+ new" />
      )}
    </Row>
  );
}
