import type { ReactNode } from 'react';
import { clamp } from '../../../examples/shared/geometry';
import { useControls, useLive, useWorkspace } from '../work/context';
import { Button } from '../controls/Button';
import { Events, Inputs } from './Inputs';
import { Keys } from './Keys';
import { SceneCanvas } from './SceneCanvas';
import { Transport } from './Transport';

export function ScenePanel(): ReactNode {
  const { scenario } = useWorkspace();
  return (
    <section className="panel scene-panel" aria-label="Scene">
      <p className="muted">{scenario.hint}</p>
      <SceneCanvas />
      {scenario.legend && (
        <ul className="row legend" aria-label="Legend">
          {scenario.legend.map(({ mark, ink, means }) => (
            <li key={means}>
              <span style={{ color: `var(--${ink})` }}>{mark}</span> {means}
            </li>
          ))}
        </ul>
      )}
      <Transport />
      {scenario.keys && <Keys keys={scenario.keys} />}
      <Actors />
      <Gauges />
      <Inputs />
      <Events />
    </section>
  );
}

function Actors(): ReactNode {
  const { runner } = useWorkspace();
  const actors = useLive(({ scene }) => scene.simulation.actors);
  const followed = useControls((controls) => controls.followed);
  if (actors.length < 2) return null;
  return (
    <div className="row" role="group" aria-label="Follow">
      {actors.map(({ name }, index) => (
        <Button
          key={name}
          aria-pressed={index === followed}
          onClick={() => {
            runner.follow(index);
          }}
        >
          {name}
        </Button>
      ))}
    </div>
  );
}

function Gauges(): ReactNode {
  const { scene } = useLive((live) => live);
  const followed = useControls((controls) => controls.followed);
  const gauges = scene.gauges?.(followed);
  const absence = scene.absence?.(followed);
  if (absence) return <p className="muted">{absence}</p>;
  return (
    gauges && (
      <div className="gauges" data-many={gauges.length > 4}>
        {gauges.map(({ name, value, max, text }) => (
          <div key={name} role="meter" aria-label={name} aria-valuenow={value} aria-valuemax={max}>
            <span>{name}</span>
            <span className="bar">
              <span style={{ scale: `${clamp(value / max, 0, 1)} 1` }} />
            </span>
            <span className="figure">{text}</span>
          </div>
        ))}
      </div>
    )
  );
}
