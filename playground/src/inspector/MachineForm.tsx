import type { Chart } from 'enum-fsm/chart';
import type { ReactNode } from 'react';
import { addEntry, moved, removeWay } from '../chart/edits';
import {
  ancestorsOf,
  machineAt,
  stateNames,
  statePath,
  type ChartMachine,
  type Path,
} from '../chart/path';
import { Button } from '../controls/Button';
import { Check, Choice, ChoiceField, IconButton, Row } from '../controls/fields';
import { TextBox } from '../controls/TextBox';
import { useSheet } from '../work/editing';

export function MachineForm({ chart, at }: { chart: Chart; at: Path }): ReactNode {
  const sheet = useSheet();
  const machine = machineAt(chart, at);
  const names = stateNames(machine);
  const isNested = at.length > 0;
  const set = (part: Partial<ChartMachine>): boolean =>
    sheet.edit((draft) => Object.assign(machineAt(draft, at), part));
  return (
    <>
      <h2>{isNested ? `Sub-machine of ${ancestorsOf(at).join(' › ')}` : 'Chart'}</h2>
      <ChoiceField
        label="Initial"
        value={machine.initial ?? ''}
        options={names}
        none={machine.entry || machine.initial === undefined ? '(none)' : undefined}
        onChange={(name) => set({ initial: name || undefined })}
      />
      <Row label="States">
        {names.map((name) => (
          <Button
            key={name}
            className="chip"
            onClick={() => {
              sheet.seek(statePath(at, name));
            }}
          >
            {name}
          </Button>
        ))}
      </Row>
      {isNested && (
        <>
          <Row label="Return">
            <Check
              label="to the state it was last in"
              value={!!machine.history}
              onChange={(on) => set({ history: on || undefined })}
            />
            <Check
              label="and so do the machines inside it"
              value={machine.history === 'deep'}
              onChange={(on) => set({ history: on ? 'deep' : true })}
            />
          </Row>
          <h3>Entry rules: the first that holds picks the start</h3>
          {machine.entry?.map((entry, index, all) => (
            <div className="item" key={index}>
              <TextBox
                label="Entry condition"
                value={entry.when}
                placeholder="a condition"
                onChange={(when) => set({ entry: all.with(index, { ...entry, when }) })}
              />
              <Choice
                label="Entry state"
                value={entry.to}
                options={names}
                onChange={(to) => set({ entry: all.with(index, { ...entry, to }) })}
              />
              <IconButton
                label="Try earlier"
                disabled={index === 0}
                onClick={() => set({ entry: moved(all, index, index - 1) })}
              >
                ↑
              </IconButton>
              <IconButton
                label="Remove entry rule"
                onClick={() => {
                  sheet.edit((draft) => {
                    removeWay(draft, [...at, 'entry', index]);
                    return at;
                  });
                }}
              >
                ×
              </IconButton>
            </div>
          ))}
          <Button onClick={() => sheet.edit((draft) => addEntry(draft, at, names[0] ?? ''))}>
            + Entry rule
          </Button>
        </>
      )}
    </>
  );
}
