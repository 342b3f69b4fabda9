import type { MouseEvent, ReactNode } from 'react';
import { BUILT_INS } from '../chart/vocabulary';
import { Row } from '../controls/fields';
import { selectedExit, selectedIn } from '../work/commands';
import { useEditing, useSheetState } from '../work/editing';
import { ExitForm } from './ExitForm';
import { MachineForm } from './MachineForm';
import { RuleForm } from './RuleForm';
import { StateForm } from './StateForm';

/** A click changes the form, so the second of a double click would land on something else. */
function dropSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target instanceof HTMLButtonElement)) return;
  event.stopPropagation();
  event.target.blur();
}

/** The form for whatever is selected. The selection is not its key, so that the focus outlasts a rename. */
export function Inspector(): ReactNode {
  const { vocabulary, caveat } = useEditing();
  const sheetState = useSheetState((state) => state);
  const { chart, isEditable, edition } = sheetState;
  const { machine: at, state: name, rule } = selectedIn(sheetState);
  if (!chart) return null;
  const exit = selectedExit(sheetState);
  return (
    <section className="panel inspector" aria-label="Inspector">
      <fieldset key={edition} disabled={!isEditable} onClickCapture={dropSecondClick}>
        {exit !== undefined ? (
          <ExitForm {...{ chart, at }} name={exit} />
        ) : name === undefined ? (
          <MachineForm {...{ chart, at }} />
        ) : rule === undefined ? (
          <StateForm {...{ chart, at, name }} />
        ) : (
          <RuleForm {...{ chart, at, name }} index={rule} />
        )}
        {(rule !== undefined || (name === undefined && !at.length)) && (
          <Row label="Inputs">
            <span className="muted">{[...vocabulary().inputs, ...BUILT_INS].join(', ')}</span>
          </Row>
        )}
        {caveat && rule === undefined && !at.length && <p className="muted">{caveat}</p>}
      </fieldset>
    </section>
  );
}
