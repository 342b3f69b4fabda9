import { beforeAll, describe, expect, it } from 'vitest';
import { SEEDS, expectSameLog, isOneSeed } from './compare.js';
import { watchForCorrections } from './corrected/index.js';
import { FEATURES } from './features/index.js';
import { RELEASES, current, isInRelease } from './libraries.js';
import { moveInto, runProgram } from './program.js';
import { unreachedOf } from './reach.js';

const timeout = 3_600_000;

/** The share of a release's log that must be compared, so that corrections stay narrow. */
const LEAST_COMPARED = { '0.1.0': 0.5, '0.2.0': 0.7, '0.3.0': 0.99 };

/** The log of a release, and the line from which it is no longer the right one. */
async function runReleased(seed, options) {
  const { first, watch } = watchForCorrections(options.release);
  const expected = await runProgram(RELEASES[options.release], seed, { ...options, watch });
  return { seed, expected, end: Math.min(first.line, expected.length) };
}

describe.each(Object.keys(RELEASES))('beside %s', { timeout }, (release) => {
  const runs = [];

  beforeAll(async () => {
    for (const seed of SEEDS) runs.push(await runReleased(seed, { release }));
  }, timeout);

  it('gives the same results, call for call', async () => {
    for (const { seed, expected, end } of runs) {
      const actual = await runProgram(current, seed, { release, end });

      expectSameLog({ seed, expected, actual, end });
    }
  });

  it('goes on alike from a snapshot that the release wrote', async () => {
    // The release writes these snapshots, so the faults of 0.1.0 are avoided for good.
    const saved = { release, isSaved: true, avoidsReleasedFaults: release === '0.1.0' };
    let handovers = 0;
    for (const seed of SEEDS) {
      const { expected, end } = await runReleased(seed, saved);
      const atRest = (world) => {
        const line = world.lines.length;
        if (world.lib === current || line < end / 3 || line >= end) return;
        moveInto(current, world);
        handovers++;
      };

      const actual = await runProgram(RELEASES[release], seed, { ...saved, atRest, end });

      expectSameLog({ seed, expected, actual, end });
    }
    if (!isOneSeed) expect(handovers).toBeGreaterThan(SEEDS.length / 2);
  });

  describe.skipIf(isOneSeed)('the lines that are compared', () => {
    it('are most of the log, although a corrected result ends the comparison', () => {
      const all = runs.reduce((sum, { expected }) => sum + expected.length, 0);
      const compared = runs.reduce((sum, { end }) => sum + end, 0);

      expect(compared / all).toBeGreaterThan(LEAST_COMPARED[release]);
    });

    it('reach every feature of the release', () => {
      const unreached = unreachedOf(FEATURES.filter((feature) => isInRelease(feature, release)));

      for (const { expected, end } of runs) unreached.see(expected.slice(0, end));

      expect([...unreached.patterns]).toEqual([]);
    });
  });
});
