import type { Machine } from 'enum-fsm';
import { parseChart } from 'enum-fsm/chart';
import { send } from 'enum-fsm/rules';
import { useMemo, useState, type ReactNode } from 'react';
import { warn } from '../browser/notices';
import type { InputValue } from '../chart/conditions';
import { eventsIn, isFlag, rangeAround, type Input } from '../chart/vocabulary';
import { Button } from '../controls/Button';
import { Choice } from '../controls/fields';
import { TextBox } from '../controls/TextBox';
import { useLive, useWorkspace } from '../work/context';
import { useSheetState } from '../work/editing';

/** A control for each input of a chart that has no scene to read them from. */
export function Inputs(): ReactNode {
  const { runner } = useWorkspace();
  const { desk } = useLive((live) => live).scene;
  const inputs = desk?.controls() ?? [];
  const problems = useSheetState((state) => state.problems);
  const meant = new Map(problems.map(({ slip }) => [slip?.name, slip?.meant]));
  if (!inputs.length) return null;
  return (
    <div className="inputs" role="group" aria-label="Inputs">
      {inputs.map((input) => (
        <div key={input.name}>
          <span>{input.name}</span>
          <div>
            <Control
              input={input}
              onChange={(value) => {
                runner.intervene(() => desk?.set(input.name, value));
              }}
            />
            {meant.has(input.name) && (
              <span className="doubt">Did you mean {meant.get(input.name)}?</span>
            )}
          </div>
        </div>
      ))}
    </div>
  );
}

interface ControlProps {
  input: Input & { value: InputValue };
  onChange: (value: InputValue) => void;
}

function Control({ input, onChange }: ControlProps): ReactNode {
  const { name, value, numbers, cases } = input;
  if (isFlag(input))
    return (
      <input
        type="checkbox"
        role="switch"
        aria-label={name}
        checked={!!value}
        onChange={({ target }) => {
          onChange(target.checked);
        }}
      />
    );
  const write = (text: string): void => {
    const number = text ? Number(text) : NaN;
    // A case such as `01` is looked up as it is written.
    if (Number.isFinite(number) && (String(number) === text || !cases.includes(text)))
      onChange(number);
    else if (cases.length) onChange(text);
    else warn(`${name} is compared with numbers. Type one, such as 7.5.`);
  };
  return (
    <>
      {numbers && <Slider {...{ input, onChange }} />}
      {cases.length > 0 && (
        <Choice
          label={name}
          value={cases.includes(String(value)) ? String(value) : ''}
          none="(none of them)"
          options={cases}
          onChange={write}
        />
      )}
      {numbers && <TextBox label={`Value of ${name}`} value={String(value)} onChange={write} />}
    </>
  );
}

/** How near to a threshold the thumb stops on it, as shares of the range. A key moves it by 0.01. */
const PULL = { pointer: 0.03, key: 0.006 };

function Slider({ input: { name, value, numbers = [] }, onChange }: ControlProps): ReactNode {
  const { step, ...range } = rangeAround(numbers);
  const now = Number(value) || 0;
  // A value from outside the range widens it for good, so that it cannot shrink under the pointer.
  const [outliers, setOutliers] = useState<number[]>([]);
  const [min, max] = [Math.min(range.min, ...outliers), Math.max(range.max, ...outliers)];
  if (now < min || now > max) setOutliers([...outliers, now]);
  const slide = (to: number, pull: number): void => {
    const away = (number: number): number => Math.abs(number - to);
    const [nearest = NaN, next = Infinity] = [...new Set(numbers)].sort(
      (a, b) => away(a) - away(b),
    );
    const isPulled = away(nearest) < Math.min(pull * (max - min), away(next) / 3);
    onChange(isPulled ? nearest : Number((Math.round(to / step) * step).toPrecision(12)));
  };
  return (
    <input
      type="range"
      aria-label={name}
      // With a step, the thumb could not stand at a number that was typed.
      step="any"
      {...{ min, max }}
      value={now}
      onChange={({ target }) => {
        slide(target.valueAsNumber, target.matches(':active') ? PULL.pointer : PULL.key);
      }}
    />
  );
}

/** A button for each event that the running chart listens for. */
export function Events(): ReactNode {
  const { runner } = useWorkspace();
  const running = useSheetState((state) => state.version.running);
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
