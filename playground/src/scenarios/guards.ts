import { parseTable, type Chart } from 'enum-fsm/chart';
import table from '../../../examples/guards/guard.txt?raw';
import { GUARD_PARTS, SIGHT, createGuards } from '../../../examples/guards/guards';
import { YARD } from '../../../examples/shared/intruders';
import { readersOf } from './readers';
import { draw } from './draw';
import { SEED, YARD_LEGEND, paintAgent, paintIntruders, stateColor } from './figures';
import type { Scenario } from './types';

// The table names no initial state, and a guard whose state is deleted needs one to go to.
const chart: Chart = { ...parseTable(table, { file: 'guard.txt' }), initial: 'Idle' };

export const guards: Scenario = {
  title: 'Guards',
  hint: 'One chart for all. Click a guard to follow it.',
  size: YARD,
  charts: { guard: chart },
  parts: GUARD_PARTS,
  caveat: `Code gives ${Object.keys(chart.states).join(', ')} their behaviour by name. Any other name does only what its actions say.`,
  legend: YARD_LEGEND,
  create() {
    const simulation = createGuards(SEED, chart);
    const { world, actors, brain } = simulation;
    draw.on(brain, '*', ({ context, machine }, pen) => {
      pen.disc(context.guard, SIGHT, stateColor(pen, machine));
    });
    return {
      simulation,
      readers: (machine) => readersOf(GUARD_PARTS.inputs, machine),
      positions: () => world.guards,
      load(_, next) {
        simulation.load(next);
      },
      gauges(followed) {
        const value = Math.max(world.guards[followed]?.hp ?? 0, 0);
        return [{ name: 'health', value, max: 100, text: value.toFixed(0) }];
      },
      paint(pen, followed) {
        for (const {
          patrol: { route, mode },
        } of world.guards)
          pen.line(mode === 'loop' ? [...route, ...route.slice(0, 1)] : route, pen.ink('line'));
        paintIntruders(pen, world.intruders);
        for (const [index, actor] of actors.entries()) {
          const { machine } = actor;
          const guard = world.guards[index];
          if (!guard) continue;
          pen.faded(index === followed ? 0.16 : 0.05, () => {
            draw(machine, pen);
          });
          paintAgent(pen, guard, actor, index === followed);
          pen.health(guard, guard.hp / 100);
        }
      },
    };
  },
};
