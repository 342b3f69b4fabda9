import { describe, expect, it } from 'vitest';
import { FEWER_SEEDS, isOneSeed } from './compare.js';
import { current } from './libraries.js';
import { FAULTY } from './oracles/faulty.js';
import { ORACLES } from './oracles/index.js';

const timeout = 3_600_000;
const MOST_SEEDS_TO_FIND = 400;

describe.each(Object.entries(ORACLES))('the oracle for %s', { timeout }, (name, oracle) => {
  it('finds no fault in the source', async () => {
    const faults = [];

    for (const seed of FEWER_SEEDS) {
      const [first] = await oracle(current, seed);
      if (first) faults.push(`SEED=${seed}: ${first}`);
    }

    expect(faults).toEqual([]);
  });

  it.skipIf(isOneSeed).each(FAULTY[name])('finds the faults of $name', async ({ lib, faults }) => {
    let missed = faults;

    for (let seed = 1; missed.length && seed <= MOST_SEEDS_TO_FIND; seed++) {
      const findings = await oracle(lib, seed);
      missed = missed.filter((fault) => !findings.some((finding) => fault.test(finding)));
    }

    expect(missed).toEqual([]);
  });
});
