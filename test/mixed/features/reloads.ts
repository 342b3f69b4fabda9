import { CHART_STATE } from './chart-growth.js';
import { reload } from './charts.js';
import { go } from './core.js';
import { send } from './rules.js';

function reloadInParentState(world, part) {
  const target = { part, at: part.machine, state: world.dice.pick(['c', 'd']) };
  go(world, target);
  reload(world, target);
  if (world.dice.chance(0.5)) send(world, target);
}

function reloadWhileStopped(world, part) {
  const { machine } = part;
  const stop = () => world.call({ verb: 'stop', part }, () => machine.stop());
  stop();
  if (part.chart?.states[CHART_STATE])
    world.call({ verb: 'start', part, detail: CHART_STATE }, () => void machine.start(CHART_STATE));
  stop();
  reload(world, { part });
  world.call({ verb: 'start', part }, () => void machine.start());
}

/** With it, `charts` have children and states that come and go, often right under a machine. */
export const reloads = {
  name: 'reloads',
  odds: 0.5,
  reaches: [
    ...['enter', 'update', 'exit', 'guard'].map((kind) => new RegExp(`^chart child ${kind}`)),
    /^outer start\(\w+\) e/,
  ],

  drive(world) {
    const { chance, pick } = world.dice;
    if (!world.has('charts') || chance(0.9)) return false;
    pick([reloadInParentState, reloadWhileStopped])(world, pick(world.roots));
    return true;
  },
};
