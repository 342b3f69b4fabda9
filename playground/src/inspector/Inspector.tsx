import type { ReactNode } from 'react';
import { idOf, itemPath } from '../chart/path';
import { selectedIn } from '../work/commands';
import { useSheetState } from '../work/context';
import { MachineForm } from './MachineForm';
import { RuleForm } from './RuleForm';
import { StateForm } from './StateForm';

/** The form for whatever is selected. */
export function Inspector(): ReactNode {
  const sheetState = useSheetState((state) => state);
  const { chart, isEditable } = sheetState;
  const address = selectedIn(sheetState);
  const { machine: at, state: name, rule } = address;
  if (!chart) return null;
  return (
    <section className="panel inspector" aria-label="Inspector">
      <fieldset key={idOf(itemPath(address))} disabled={!isEditable}>
        {name === undefined ? (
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
