import { STATES } from '../world.js';

export const cooldowns = {
  name: 'cooldowns',
  odds: 0.4,
  reaches: [/"cooling":\[[^\]]*[1-9]/],

  describe({ lib }, { fsm }, { pick, times }) {
    times(2, () => lib.cooldown(fsm, pick(STATES), pick([0.25, 0.6, 2])));
  },

  view: ({ lib }, { machine }) => ({
    cooling: STATES.map((state) => lib.cooldownLeft(machine, state)),
  }),
};
