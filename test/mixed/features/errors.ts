import { diceFor, nameError } from '../world.js';

/** Hooks that throw, with and without `onError`, which may itself act or throw. */
export const errors = {
  name: 'errors',
  odds: 0.5,
  reaches: [/^onError.* planned/, /throws planned/, /throws \[planned/, /^unhandled planned/],

  settings(world, part) {
    if (diceFor(world.seed, `${part.name} onError`).chance(0.5)) return {};
    const onError = (error) =>
      world.within({ part, kind: 'onError' }, () => {
        world.tell('handled', error);
        world.log(`onError ${part.name} ${nameError(error)}`);
        world.meddle(part, undefined, 0.2);
      });
    return { onError };
  },

  meddle(world) {
    if (world.dice.chance(0.04)) throw world.mistake();
  },
};
