import type { Machine } from 'enum-fsm';
import { parseChart } from 'enum-fsm/chart';
import { send } from 'enum-fsm/rules';
import { useMemo, type ReactNode } from 'react';
import { eventsIn, type Input } from '../chart/vocabulary';
import type { InputValue } from '../scenarios/types';
import { useLive, useSheetState, useWorkspace } from '../work/context';
import { Button } from './Button';

/** A control for each input of a chart that has no scene to read them from. */
export function Inputs(): ReactNode {
  const { runner } = useWorkspace();
  const { scene } = useLive((live) => live);
  const inputs = scene.inputs?.() ?? [];
  if (!inputs.length) return null;
  return (
    <div className="inputs" role="group" aria-label="Inputs">
      {inputs.map((input) => (
        <label key={input.name}>
          <span>{input.name}</span>
          <Control
            input={input}
            onChange={(value) => {
              runner.intervene(() => scene.setInput?.(input.name, value));
            }}
          />
        </label>
      ))}
    </div>
  );
}

function Control({
  input,
  onChange,
}: {
  input: Input & { value: InputValue };
  onChange: (value: InputValue) => void;
}): ReactNode {
  const { name, value } = input;
  if (input.kind === 'flag')
    return (
      <input
        type="checkbox"
        role="switch"
        checked={!!value}
        onChange={({ target }) => {
          onChange(target.checked);
        }}
      />
    );
  if (input.kind === 'choice')
    return (
      <select
        aria-label={name}
        value={String(value)}
        onChange={({ target }) => {
          onChange(target.value);
        }}
      >
        <option value="">(none of them)</option>
        {input.choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  const { min, max, step } = input;
  return (
    <>
      <input
        type="range"
        aria-label={name}
        {...{ min, max, step }}
        value={Number(value)}
        onChange={({ target }) => {
          onChange(target.valueAsNumber);
        }}
      />
      <span className="figure">{value}</span>
    </>
  );
}

/** A button for each event that the running chart listens for. */
export function Events(): ReactNode {
  const { runner } = useWorkspace();
  const running = useSheetState((state) => state.running);
  const machine: Machine<string | number, { events: Record<string, undefined> }> = useLive(
    (live) => live.machine,
  );
  const events = useMemo(() => (running ? eventsIn(parseChart(running)) : []), [running]);
  if (!events.length) return null;
  return (
    <div className="row" role="group" aria-label="Events">
      <span className="muted">Send</span>
      {events.map((event) => (
        <Button
          key={event}
          onClick={() => {
            runner.intervene(() => send(machine, event));
          }}
        >
          {event}
        </Button>
      ))}
    </div>
  );
}
