import { beforeAll, describe, expect, it } from 'vitest';
import { FEWER_SEEDS, SEEDS, expectSameLog, isOneSeed } from './compare.js';
import { FEATURES } from './features/index.js';
import { current } from './libraries.js';
import { observe } from './observer.js';
import { moveIntoCopies, runProgram } from './program.js';
import { unreachedOf } from './reach.js';
import { MOVABLE, procrastinating } from './set-up.js';

const timeout = 3_600_000;

describe('a program that mixes every feature', { timeout }, () => {
  const runs = [];

  beforeAll(async () => {
    for (const seed of SEEDS) runs.push({ seed, expected: await runProgram(current, seed) });
  }, timeout);

  it('is not changed by a save and a restore into fresh definitions', async () => {
    const saved = { isSaved: true };
    let restores = 0;
    const atRest = (world) => {
      if (world.lines.length % 2) return; // Fresh definitions are most of this test's time.
      moveIntoCopies(world);
      restores++;
    };
    for (const seed of FEWER_SEEDS) {
      const expected = await runProgram(current, seed, saved);

      const actual = await runProgram(current, seed, { ...saved, atRest });

      expectSameLog({ seed, expected, actual });
    }
    if (!isOneSeed) expect(restores).toBeGreaterThan(FEWER_SEEDS.length * 3);
  });

  it('is not changed by an observer', async () => {
    for (const { seed, expected } of runs.slice(0, FEWER_SEEDS.length)) {
      const actual = await runProgram(current, seed, { watch: observe });

      expectSameLog({ seed, expected, actual });
    }
  });

  it('runs alike in two orders of set-up', async () => {
    const moved = new Set();
    for (const { seed, expected } of runs.slice(0, FEWER_SEEDS.length)) {
      const { lib, catchUp, queues } = procrastinating(current);

      // `watch` is called between the set-up and the run.
      const actual = await runProgram(lib, seed, { watch: catchUp });

      expectSameLog({ seed, expected, actual });
      for (const { name, calls } of queues) if (calls.length) moved.add(name);
    }
    if (!isOneSeed) expect(moved).toEqual(new Set(MOVABLE));
  });

  it.skipIf(isOneSeed)('reaches every feature, and meets no unplanned error', () => {
    const unreached = unreachedOf(FEATURES);
    const unplanned = [];

    for (const { seed, expected: lines } of runs) {
      unreached.see(lines);
      for (const line of lines) if (line.includes('UNPLANNED')) unplanned.push({ seed, line });
    }

    expect(unplanned).toEqual([]);
    expect([...unreached.patterns]).toEqual([]);
  });
});
