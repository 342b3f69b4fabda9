import { beforeAll, describe, expect, it } from 'vitest';
import { diceFor } from '../../mixed/world.js';
import { ticks } from '../../recorder.js';
import { Game } from './game.js';
import { tryRestore } from './oracles.js';
import { PATCHES, patch } from './patches.js';
import { makePlanner } from './plan.js';
import { playAndSave } from './play.js';

// `SEED=7` runs one program alone, and `PROGRAMS=20000` runs more.
const { SEED, PROGRAMS = 600 } = process.env;
const SEEDS = SEED ? [Number(SEED)] : Array.from({ length: Number(PROGRAMS) }, (_, seed) => seed);

async function runSeed(seed) {
  const dice = diceFor(seed, 'patches');
  const planner = makePlanner(dice);
  const plan = planner.program();
  const original = new Game(plan, dice);
  const saved = await playAndSave(original, dice);
  const release = patch(plan, { dice, planner, visits: saved.visits });
  const { made, renamed, atRisk, isLabelled } = release;
  const breaches = [];
  const reporter = (way) => (oracle, what) =>
    void breaches.push({ oracle, text: `seed ${seed} (${made.join(', ')}), ${way}: ${what}` });
  for (const error of original.errors) reporter('before the save')('error', error.stack);

  function load(way, into, options) {
    const game = new Game(into, dice);
    if (dice.chance(0.5)) ticks(game.root, 2);
    return tryRestore(game, saved, options, { atRisk, report: reporter(way) });
  }

  const hasRenamed = Object.keys(renamed).length > 0;
  const unpatched = seed % 5 > 0 || (await load('unpatched', plan, {}));
  const plainly = await load('no option', release.plan, {});
  const byName = hasRenamed ? await load('renamed', release.plan, { renamed }) : plainly;
  const restarted = await load('restart', release.plan, { renamed, restart: true });

  const fits = !Object.values(saved.visits).some((visit) => atRisk.has(visit?.state));
  if (!unpatched) reporter('unpatched')('needless', 'refused');
  if (fits && !byName) reporter('renamed')('needless', 'refused');
  if (isLabelled && !plainly) reporter('no option')('labelled', 'refused');
  if (!restarted) reporter('restart')('no way', 'refused');
  return { made, isLabelled, plainly, byName, breaches };
}

describe('a random program that is saved, patched and restored', () => {
  const runs = [];
  const count = (test) => runs.filter(test).length;

  beforeAll(async () => {
    for (const seed of SEEDS) runs.push(await runSeed(seed));
  }, 600_000);

  it.each([
    ['throws nothing but a refusal', 'error'],
    ['is told a remedy when it is refused', 'remedy'],
    ['is left as it was when it is refused', 'changed'],
    ['has each machine in the state that it was in', 'misplaced'],
    ['repeats no one-off effect', 'repeated'],
    ['loses no one-off effect', 'lost'],
    ['keeps each timer to its own delay', 'mistimed'],
    ['keeps the cooldowns that it still has, and no others', 'cooldown'],
    ['is stuck in no state', 'stuck'],
    ['always loads with renamed and restart', 'no way'],
    ['is never refused for adding or tuning what has a label', 'labelled'],
    ['is never refused while all its progress has an owner', 'needless'],
  ])('%s', (_, oracle) => {
    const firsts = runs.flatMap(
      ({ breaches }) => breaches.find((breach) => breach.oracle === oracle)?.text ?? [],
    );

    expect(
      firsts.length,
      `${firsts.length} seeds, such as\n${firsts.slice(0, 3).join('\n')}\n`,
    ).toBe(0);
  });

  it.skipIf(SEED)('is often loaded, often refused, and often needs renamed', () => {
    expect(count(({ plainly }) => plainly)).toBeGreaterThan(runs.length * 0.5);
    expect(count(({ byName }) => !byName)).toBeGreaterThan(runs.length * 0.1);
    expect(count(({ plainly, byName }) => byName && !plainly)).toBeGreaterThan(runs.length * 0.01);
    expect(count(({ isLabelled }) => isLabelled)).toBeGreaterThan(runs.length * 0.03);
  });

  it.skipIf(SEED)('meets every kind of patch', () => {
    const rare = Object.keys(PATCHES).filter(
      (name) => count(({ made }) => made.includes(name)) < 5,
    );

    expect(rare).toEqual([]);
  });
});
