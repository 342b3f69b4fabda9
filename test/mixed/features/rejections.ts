import { STATES } from '../world.js';
import { delegatesOf } from './delegates.js';

/** Callbacks that return a promise which rejects, where a promise is allowed and where it is not. */
export const rejections = {
  name: 'rejections',
  odds: 0.25,
  reaches: [/^subscriber \S+ rejects/, /^tree listener \S+ rejects/],

  describe(world, part, { chance, pick }) {
    const { lib } = world;
    const rejecting = (kind, odds) => () => world.mayReject(part, kind, odds);
    const waiting = (visit) => {
      const promise = lib.wait(visit, 0.6, rejecting('progress callback', 0.2));
      return world.script(part, 'waiting enter', visit, promise);
    };

    if (chance(0.3)) part.fsm.on(pick(STATES), { update: rejecting('update hook', 0.1) });
    if (chance(0.3)) part.fsm.on(pick(STATES), { enter: waiting });
    if (chance(0.2)) lib.rules(part.fsm).when(pick(STATES), rejecting('guard', 0.1), 'a');
    if (chance(0.2)) lib.sequence(part.fsm, pick(STATES)).do(rejecting('sequence hook', 0.2));
    if (chance(0.3) && world.has('delegates'))
      delegatesOf(world).draw.on(part.fsm, '*', rejecting('delegate hook', 0.3));
  },
};
