import { STATES } from '../world.js';
import { isChartChildState, mayLosePaths } from './chart-growth.js';

/** Children and regions, two levels deep, with every option of `nest`. */
export const trees = {
  name: 'trees',
  odds: 0.7,
  reaches: [
    /^enter \w+\/\w+\/\w+/,
    /^update \w+\/.1/,
    /^entry/,
    /^finished true/,
    /^outer go\(\w+\/.* gives true/,
    /throws invalid-nesting/,
  ],

  describe(world, part, { chance, pick, times }, defineChild) {
    const { lib } = world;
    const oddsOfChildren = [part.name === 'main' ? 0.8 : 0.3, 0.25, 0][part.depth];
    const pickEntry = world.probe(part, 'entry', () => world.dice.pick([undefined, 'b', 'c']));
    const isFinished = (visit) => {
      if (world.standIn) return world.standIn('when guard');
      const answer = lib.finished(visit);
      world.log(`finished ${answer}`);
      return answer;
    };

    for (const state of ['a', 'b'].filter(() => chance(oddsOfChildren))) {
      for (const region of [0, ...times(1, () => 1)]) {
        const child = defineChild(`${part.name}/${state}${region}`);
        child.hasExits = chance(0.3) && !world.options.hasNoExits;
        lib.nest(part.fsm, state, child.fsm, {
          history: chance(0.5) && (world.has('jumps') && chance(0.6) ? 'deep' : true),
          final: chance(0.5) ? ['c'] : [],
          exits: child.hasExits ? { d: pick(STATES.filter((to) => to !== state)) } : {},
          ...(chance(0.4) && { entry: pickEntry }),
        });
      }
      if (chance(0.5)) lib.rules(part.fsm).when(state, isFinished, pick(['c', 'd']));
    }
  },

  view(world, { machine }) {
    const isShown = (state) => !(mayLosePaths(world) && isChartChildState(state));
    const paths = world.lib.activePaths(machine).map((path) => path.filter(isShown).join());
    return { paths: (mayLosePaths(world) ? [...new Set(paths)] : paths).join(' ') };
  },
};
