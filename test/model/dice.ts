import { roll, type Dice } from '../../examples/shared/random.js';

/** A seeded source of choices, so that two runs can make the same ones. */
export function makeDice(state: Dice) {
  const next = () => roll(state);
  const pick = (choices) => choices[Math.floor(next() * choices.length)];
  return {
    next,
    pick,
    chance: (odds) => next() < odds,
    times: (most, make) => Array.from({ length: Math.floor(next() * (most + 1)) }, make),
  };
}

/** How many operations a property test makes: few by default, more with `OPERATIONS` set. */
export const operations = (byDefault) => Number(process.env.OPERATIONS ?? byDefault);
