import { beforeAll, describe, expect, it } from 'vitest';
import { SEEDS, expectSameLog, isOneSeed } from './compare.js';
import { watchForCorrections } from './corrected.js';
import { FEATURES } from './features/index.js';
import { current, released } from './libraries.js';
import { observe } from './observer.js';
import { moveInto, runProgram } from './program.js';

const timeout = 3_600_000;

/** The log of 0.1.0, and the line from which it is no longer the right one. */
async function runReleased(seed, options) {
  const { first, watch } = watchForCorrections();
  const expected = await runProgram(released, seed, { ...options, watch });
  return { expected, end: Math.min(first.line, expected.length), reason: first.reason };
}

/** The patterns of these features that no log matches, as more and more logs are seen. */
function unreachedOf(features) {
  const patterns = new Set(features.flatMap(({ reaches }) => reaches));
  const see = (lines) => {
    for (const pattern of patterns)
      if (lines.some((line) => pattern.test(line))) patterns.delete(pattern);
  };
  return { patterns, see };
}

describe('beside 0.1.0', { timeout }, () => {
  const options = { asReleased: true };

  it('gives the same results, call for call', async () => {
    for (const seed of SEEDS) {
      const { expected, end } = await runReleased(seed, options);

      const actual = await runProgram(current, seed, options);

      expectSameLog({ seed, expected, actual, end });
    }
  });

  it('goes on alike from a snapshot that 0.1.0 wrote', async () => {
    // 0.1.0 writes these snapshots, so its faults are avoided for good.
    const saved = { ...options, isSaved: true, avoidsReleasedFaults: true };
    let handovers = 0;
    for (const seed of SEEDS) {
      const { expected, end } = await runReleased(seed, saved);
      const atRest = (world) => {
        const line = world.lines.length;
        if (world.lib === current || line < end / 3 || line >= end) return;
        moveInto(current, world);
        handovers++;
      };

      const actual = await runProgram(released, seed, { ...saved, atRest });

      expectSameLog({ seed, expected, actual, end });
    }
    if (!isOneSeed) expect(handovers).toBeGreaterThan(SEEDS.length / 2);
  });

  describe.skipIf(isOneSeed)('the lines that are compared', () => {
    const unreached = unreachedOf(FEATURES.filter((feature) => !feature.isNewerThanRelease));
    const lines = { all: 0, compared: 0 };

    beforeAll(async () => {
      for (const seed of SEEDS) {
        const { expected, end } = await runReleased(seed, options);
        unreached.see(expected.slice(0, end));
        lines.all += expected.length;
        lines.compared += end;
      }
    }, timeout);

    it('are most of the log, although a corrected result ends the comparison', () => {
      expect(lines.compared / lines.all).toBeGreaterThan(0.5);
    });

    it('reach every released feature', () => {
      expect([...unreached.patterns]).toEqual([]);
    });
  });
});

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
