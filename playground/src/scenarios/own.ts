// Runs any chart: its inputs are set by hand, and its actions only say that they ran.
import { defineFSM, type Machine } from 'enum-fsm';
import { loadChart, type Chart } from 'enum-fsm/chart';
import { activePaths } from 'enum-fsm/nest';
import { actionsIn } from '../chart/vocabulary';
import { Desk, savedSettings, type Settings } from './desk';
import { draw } from './draw';
import { stateColor } from './figures';
import type { Pen } from './pen';
import type { Scenario } from './types';

const starter: Chart = {
  version: 1,
  initial: 'closed',
  states: {
    closed: { color: '#59f', rules: [{ when: 'weight > 20 && !Locked', to: 'open' }] },
    open: {
      color: '#3c9',
      enter: ['Chime'],
      rules: [
        { after: 2, if: 'weight <= 20', to: 'closed' },
        { event: 'slam', to: 'closed' },
      ],
    },
  },
};

interface World {
  time: number;
  settings: Settings;
  /** The actions that ran in the last second. */
  actions: { name: string; time: number }[];
}

function paintRun(pen: Pen, machine: Machine, { actions }: World): void {
  const centre = { x: 15, y: 5 };
  pen.faded(0.2, () => {
    pen.box({ x: 0, y: 0 }, 30, 10, stateColor(pen, machine));
  });
  const paths = activePaths(machine).map((path) => path.join(' › '));
  pen.text(paths.join(', '), centre, { size: 20, drop: -22 });
  pen.text(`for ${machine.time.toFixed(1)} s`, centre, {
    size: 12,
    drop: 4,
    color: pen.ink('muted'),
  });
  const ran = actions.map(({ name }) => `${name}()`).sort();
  pen.text(ran.join('  '), centre, { size: 13, drop: 30 });
}

export const own: Scenario = {
  title: 'Your chart',
  hint: 'Open or draw a chart, and work its inputs.',
  size: { width: 30, height: 10 },
  charts: { chart: starter },
  create() {
    const world: World = { time: 0, settings: savedSettings.read() ?? [], actions: [] };
    const definition = defineFSM<string>({ name: 'chart' });
    draw.on(definition, '*', (visit, pen) => {
      paintRun(pen, visit.machine, world);
    });
    const desk = new Desk(world);
    const note = (name: string): void => {
      world.actions = [
        ...world.actions.filter((it) => it.name !== name),
        { name, time: world.time },
      ];
    };
    const load = (chart: Chart): void => {
      const actions = Object.fromEntries(
        actionsIn(chart).map((name) => [name, note.bind(null, name)]),
      );
      desk.serve(chart, (inputs) => {
        loadChart(definition, chart, { inputs, actions });
      });
    };
    load(starter);
    const machine = definition.spawn();

    return {
      simulation: {
        world,
        actors: [{ name: 'chart', machine }],
        step(dt) {
          world.time += dt;
          world.actions = world.actions.filter(({ time }) => world.time - time < 1);
          machine.update(dt);
        },
      },
      load(_, chart) {
        load(chart);
      },
      desk,
      readers: () => desk.readers(),
      paint(pen) {
        draw(machine, pen);
      },
    };
  },
};
