import { describe, expect, it } from 'vitest';
import { SEEDS, expectSameLog, isOneSeed } from './compare.js';
import { FEATURES } from './features/index.js';
import { current } from './libraries.js';
import { observe } from './observer.js';
import { moveInto, runProgram } from './program.js';
import { unreachedOf } from './reach.js';

const timeout = 3_600_000;

describe('a program that mixes every feature', { timeout }, () => {
  const options = {};

  it('is not changed by a save and a restore into fresh definitions', async () => {
    const saved = { ...options, isSaved: true };
    let restores = 0;
    const atRest = (world) => {
      moveInto(current, world);
      restores++;
    };
    for (const seed of SEEDS) {
      const expected = await runProgram(current, seed, saved);

      const actual = await runProgram(current, seed, { ...saved, atRest });

      expectSameLog({ seed, expected, actual });
    }
    if (!isOneSeed) expect(restores).toBeGreaterThan(SEEDS.length * 4);
  });

  it('is not changed by an observer', async () => {
    for (const seed of SEEDS) {
      const expected = await runProgram(current, seed, options);

      const actual = await runProgram(current, seed, { ...options, watch: observe });

      expectSameLog({ seed, expected, actual });
    }
  });

  it.skipIf(isOneSeed)('reaches every feature, and meets no unplanned error', async () => {
    const unreached = unreachedOf(FEATURES);
    const unplanned = [];

    for (const seed of SEEDS) {
      const lines = await runProgram(current, seed, options);
      unreached.see(lines);
      for (const line of lines) if (line.includes('UNPLANNED')) unplanned.push({ seed, line });
    }

    expect(unplanned).toEqual([]);
    expect([...unreached.patterns]).toEqual([]);
  });
});
