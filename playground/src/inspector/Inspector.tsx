import type { ReactNode } from 'react';
import { selectedExit, selectedIn } from '../work/commands';
import { useSheetState } from '../work/editing';
import { ExitForm } from './ExitForm';
import { MachineForm } from './MachineForm';
import { RuleForm } from './RuleForm';
import { StateForm } from './StateForm';

/** The form for whatever is selected. It has no key, so that the focus outlasts a rename. */
export function Inspector(): ReactNode {
  const sheetState = useSheetState((state) => state);
  const { chart, isEditable } = sheetState;
  const { machine: at, state: name, rule } = selectedIn(sheetState);
  if (!chart) return null;
  const exit = selectedExit(sheetState);
  return (
    <section className="panel inspector" aria-label="Inspector">
      <fieldset disabled={!isEditable}>
        {exit !== undefined ? (
          <ExitForm {...{ chart, at }} name={exit} />
        ) : name === undefined ? (
          <MachineForm {...{ chart, at }} />
        ) : rule === undefined ? (
          <StateForm {...{ chart, at, name }} />
        ) : (
          <RuleForm {...{ chart, at, name }} index={rule} />
        )}
      </fieldset>
    </section>
  );
}
