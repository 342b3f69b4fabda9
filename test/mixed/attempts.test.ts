import { expect, it } from 'vitest';
import { SEEDS, isOneSeed } from './compare.js';
import { current } from './libraries.js';
import { runProgram } from './program.js';

const isWithin = (part, outer) => !!part && (part === outer || isWithin(part.parent, outer));

/** Calls `onWait` for each attempt that is unsettled between two calls, with what it waits for. */
function watchAttempts(world, onWait) {
  const unsettled = new Map();
  const isHeld = ({ root }) =>
    world.awaitedScripts().some(({ part, kind }) => part.root === root && kind.endsWith('exit'));
  const awaitedBy = ({ part, checking }) => {
    if (checking) return checking.signal.aborted ? 'nothing' : 'a check';
    if (isHeld(part)) return 'an exit';
    return world.awaitedScripts().some((script) => isWithin(script.part, part))
      ? 'an entry'
      : 'nothing';
  };
  const note = (payload, checking) => Object.assign(unsettled.get(payload) ?? {}, { checking });

  return {
    attempt: (payload, part) => unsettled.set(payload, { part }),
    checking: note,
    checked: (payload) => note(payload, undefined),
    outcome: (payload) => unsettled.delete(payload),
    idle: () => unsettled.forEach((attempt, { id }) => onWait(id, awaitedBy(attempt))),
  };
}

it('settles every attempt once its checks and hooks have, or its state is left', async () => {
  const waits = [];

  for (const seed of SEEDS) {
    const onWait = (id, awaited) => waits.push({ seed, id, awaited });
    await runProgram(current, seed, { watch: (world) => [watchAttempts(world, onWait)] });
  }

  expect(waits.filter(({ awaited }) => awaited === 'nothing')).toEqual([]);
  if (isOneSeed) return;
  expect(new Set(waits.map(({ awaited }) => awaited))).toEqual(
    new Set(['a check', 'an exit', 'an entry']),
  );
}, 3_600_000);
