import { expect, it } from 'vitest';
import { FEWER_SEEDS, expectSameLog, isOneSeed } from './compare.js';
import { current } from './libraries.js';
import { dropHandles, rebuild, runProgram } from './program.js';

const CALLS_PER_LIFE = 9;

/** Resets the machines every few calls, whatever they are in the middle of, and then calls `next`. */
function resetting(next) {
  return (world) => {
    let calls = 0;
    const idle = () => {
      if (++calls % CALLS_PER_LIFE) return;
      world.isMuted = true;
      for (const { machine } of world.roots) machine.reset();
      dropHandles(world);
      next(world);
      world.isMuted = false;
      world.log('a new life');
    };
    return [{ idle }];
  };
}

const runLives = (seed, next) => runProgram(current, seed, { watch: resetting(next) });

it('runs a mixed program after reset like fresh machines', { timeout: 3_600_000 }, async () => {
  let lives = 0;
  for (const seed of FEWER_SEEDS) {
    const expected = await runLives(seed, rebuild);

    const actual = await runLives(seed, () => lives++);

    expectSameLog({ seed, expected, actual });
  }
  if (!isOneSeed) expect(lives).toBeGreaterThan(FEWER_SEEDS.length * 3);
});
