import { matchName } from 'enum-fsm/chart';
import type { ReactNode } from 'react';
import { setExit } from '../chart/edits';
import { ancestorsOf, machineAt, stateNames, statePath } from '../chart/path';
import { Button } from '../controls/Button';
import { ChoiceField, Row } from '../controls/fields';
import { useSheet } from '../work/editing';
import type { StateProps } from './StateForm';

/** For the edge by which a sub-machine's state `name` sends the parent on. */
export function ExitForm({ chart, at, name }: StateProps): ReactNode {
  const sheet = useSheet();
  const machine = machineAt(chart, at);
  const state = matchName(name, stateNames(machine));
  return (
    <>
      <h2>Exit from {ancestorsOf(at).join(' › ')}</h2>
      <Row label="Reaching">
        <Button
          className="chip"
          disabled={state === undefined}
          onClick={() => {
            sheet.seek(statePath(at, state ?? name));
          }}
        >
          {name}
        </Button>
      </Row>
      <ChoiceField
        label="Exits to"
        value={machine.exits?.[name] ?? ''}
        options={stateNames(machineAt(chart, at.slice(0, -4)))}
        onChange={(to) => {
          sheet.edit((draft) => {
            setExit(draft, at, name, to);
          });
        }}
      />
    </>
  );
}
