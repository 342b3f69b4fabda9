/** A seeded generator's state. It is plain data, so that it can be saved with a world. */
export interface Dice {
  seed: number;
}

/** A number from `min` up to `max`, by a linear congruential generator. */
export function roll(dice: Dice, min = 0, max = 1): number {
  dice.seed = (Math.imul(dice.seed, 1664525) + 1013904223) >>> 0;
  return min + (dice.seed / 2 ** 32) * (max - min);
}
