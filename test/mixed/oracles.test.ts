import { describe, expect, it } from 'vitest';
import { FEWER_SEEDS, isOneSeed } from './compare.js';
import { RELEASES, current } from './libraries.js';
import { FAULTY_STAYS } from './oracles/faulty-stays.js';
import { ORACLES } from './oracles/index.js';

const timeout = 3_600_000;
const MOST_SEEDS_TO_FIND = 400;

/** Faults that 0.2.0 has, as each oracle words them. They show that the oracle can fail. */
const KNOWN_FAULTS = {
  series: [
    /^series reset, send:/,
    /^series reset, jump:/,
    /^series reset, start:/,
    /^series restore, start:/,
  ],
  listeners: [
    /^the rejection of the new subscriber is unhandled/,
    /^a subscriber is re-entered/,
    /^a subscriber ends on an old value/,
    /^a reset is undone by: (deep )?subscriber \(/,
    /^a reset is undone by: tree listener \(/,
    /^the rejection of the progress callback is unhandled/,
    /^the rejection of the update hook is unhandled/,
  ],
  snapshots: [/^a snapshot is refused: .*waiting/],
  reloads: [/^a child runs the guard of a replaced chart/, /^start\(\) begins in a state that was/],
  clock: [/^a visit's time is/],
};

function faultyLibrariesFor(oracleName) {
  if (oracleName === 'stays') return FAULTY_STAYS;
  return [{ name: '0.2.0', lib: RELEASES['0.2.0'], faults: KNOWN_FAULTS[oracleName] }];
}

describe.each(Object.entries(ORACLES))('the oracle for %s', { timeout }, (name, oracle) => {
  it('finds no fault in the source', async () => {
    const faults = [];

    for (const seed of FEWER_SEEDS) {
      const [first] = await oracle(current, seed);
      if (first) faults.push(`SEED=${seed}: ${first}`);
    }

    expect(faults).toEqual([]);
  });

  it.skipIf(isOneSeed).each(faultyLibrariesFor(name))(
    'finds the faults of $name',
    async ({ lib, faults }) => {
      let missed = faults;

      for (let seed = 1; missed.length && seed <= MOST_SEEDS_TO_FIND; seed++) {
        const findings = await oracle(lib, seed);
        missed = missed.filter((fault) => !findings.some((finding) => fault.test(finding)));
      }

      expect(missed).toEqual([]);
    },
  );
});
