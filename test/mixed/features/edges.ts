import { STATES } from '../world.js';

function toggle(world, { part, state }) {
  const verb = world.dice.pick(['disable', 'enable', 'enable']);
  world.edit({ verb, part, detail: state }, ({ fsm }) => fsm[verb](state));
}

/** `allow`, `disable` and `enable`. */
export const edges = {
  name: 'edges',
  odds: 0.4,
  reaches: [/^outer disable/, /^inner enable/],
  moves: [toggle],

  describe(world, { fsm }, { chance }) {
    const row = (from) => [from, STATES.filter(() => chance(0.8))];
    if (chance(0.6) && !world.has('shared rows')) fsm.allow(Object.fromEntries(STATES.map(row)));
  },
};
