import { useEffect, useRef, type ReactNode } from 'react';
import { Button } from '../controls/Button';
import { TICKS_PER_SECOND } from '../run/story';
import { useControls, useLive, useWorkspace } from '../work/context';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];

export function Transport(): ReactNode {
  const { runner } = useWorkspace();
  const { playing, speed } = useControls((controls) => controls);
  return (
    <>
      <Timeline />
      <div className="row">
        <Button
          className="button primary"
          title="P"
          onClick={() => {
            runner.toggle();
          }}
        >
          {playing ? 'Pause' : 'Play'}
        </Button>
        <Button
          title="One frame on"
          onClick={() => {
            runner.advance();
          }}
        >
          Step
        </Button>
        <select
          aria-label="Speed"
          title="Speed"
          value={speed}
          onChange={({ target }) => {
            runner.controls.setState({ speed: Number(target.value) });
          }}
        >
          {SPEEDS.map((option) => (
            <option key={option} value={option}>
              {option}×
            </option>
          ))}
        </select>
        <span className="spacer" />
        <Button
          title="Begin the scene again, and keep the chart"
          onClick={() => {
            runner.restart();
          }}
        >
          Restart
        </Button>
      </div>
    </>
  );
}

function Timeline(): ReactNode {
  const { runner } = useWorkspace();
  const { first, tick, last } = useLive((live) => live);
  const playing = useControls((controls) => controls.playing);
  const slider = useRef<HTMLInputElement>(null);
  // Once the scene plays again, the arrows are its own.
  useEffect(() => {
    if (playing) slider.current?.blur();
  }, [playing]);
  return (
    <div className="timeline">
      <input
        ref={slider}
        type="range"
        aria-label="Time"
        title="Drag back in time"
        min={first}
        max={last}
        value={tick}
        onPointerDown={() => {
          runner.controls.setState({ playing: false });
        }}
        onChange={({ target }) => {
          runner.seek(target.valueAsNumber);
        }}
      />
      <span className="figure">{(tick / TICKS_PER_SECOND).toFixed(2)} s</span>
    </div>
  );
}
