import { parseChart } from 'enum-fsm/chart';
import { YARD } from '../../../examples/shared/intruders';
import chaser from '../../../examples/tanks/chaser.json?raw';
import scanner from '../../../examples/tanks/scanner.json?raw';
import {
  CONE,
  RELOAD_TIME,
  TANK_PARTS,
  createTanks,
  type Model,
} from '../../../examples/tanks/tanks';
import { readersOf } from './readers';
import { draw } from './draw';
import { SEED, YARD_LEGEND, paintAgent, paintIntruders, stateColor } from './figures';
import type { Scenario } from './types';

const charts = { chaser: parseChart(chaser), scanner: parseChart(scanner) };

export const tanks: Scenario = {
  title: 'Tanks',
  hint: 'A chart for each. Click a tank to follow it.',
  size: YARD,
  charts,
  parts: TANK_PARTS,
  legend: YARD_LEGEND,
  create() {
    const simulation = createTanks(SEED, charts);
    const { world, actors, brains } = simulation;
    for (const brain of Object.values(brains)) {
      draw.on(brain, '*', ({ context: { tank }, machine }, pen) => {
        pen.faded(0.25, () => {
          pen.cone(tank, CONE.range, CONE.halfAngle, stateColor(pen, machine));
        });
        const target = world.intruders[tank.target];
        if (target && tank.reload > RELOAD_TIME - 0.12)
          pen.line([tank, target], pen.ink('warn'), 3);
      });
    }
    return {
      simulation,
      readers: (machine) => readersOf(TANK_PARTS.inputs, machine),
      positions: () => world.tanks,
      load(sheet, chart) {
        simulation.load(sheet as Model, chart);
      },
      paint(pen, followed) {
        for (const { route } of world.tanks)
          pen.line([...route, ...route.slice(0, 1)], pen.ink('line'));
        paintIntruders(pen, world.intruders);
        for (const [index, actor] of actors.entries()) {
          const { machine } = actor;
          const tank = world.tanks[index];
          if (!tank) continue;
          draw(machine, pen);
          paintAgent(pen, tank, actor, index === followed);
        }
      },
    };
  },
};
