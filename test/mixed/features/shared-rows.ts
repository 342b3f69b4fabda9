import { STATES } from '../world.js';

/** The row `'*'` of `allow`. With it, `edges` leaves the table to this feature. */
export const sharedRows = {
  name: 'shared rows',
  odds: 0.2,
  reaches: [/"bySharedRow":true/],

  describe(world, part, { chance, pick }) {
    const row = (from) => [from, STATES.filter(() => chance(0.6))];
    part.rows = { '*': [pick(STATES)], ...Object.fromEntries(STATES.map(row)) };
    part.fsm.allow(part.rows);
  },

  view(world, { machine, rows }) {
    const [target] = rows['*'];
    return { bySharedRow: machine.can(target) && rows[machine.state]?.includes(target) === false };
  },
};
