import { STATES } from '../world.js';
import { EVENTS, send } from './rules.js';

/** `weighted`, as the target of each kind of rule and of a sequence. */
export const weights = {
  name: 'weights',
  odds: 0.3,
  reaches: [/^weight/, /^roll after/, /^roll when/, /^roll event/, /^roll step/],
  moves: [send],

  describe(world, part, { chance, pick }) {
    const { lib } = world;
    const weigh = world.hook(part, 'weight', () => world.dice.pick([0, 1, 2.5]));
    const target = (kind) =>
      lib.weighted(
        Object.fromEntries(STATES.map((state) => [state, pick([0, 1, 3, weigh])])),
        world.probe(part, `roll ${kind}`, () => world.dice.next()),
      );
    const table = lib.rules(part.fsm);

    if (chance(0.5)) table.after(pick(STATES), 0.4, target('after'), { reenter: chance(0.5) });
    if (chance(0.4)) table.when(pick(STATES), ({ time }) => time > 0.5, target('when'));
    if (chance(0.5)) table.onEvent('*', pick(EVENTS), target('event'));
    if (chance(0.5)) lib.sequence(part.fsm, pick(STATES)).wait(0.3).go(target('step'));
  },
};
