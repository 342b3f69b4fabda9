import { vi } from 'vitest';
import { FEATURES } from '../features/index.js';
import { go } from '../features/core.js';
import { send } from '../features/rules.js';
import { pop, push } from '../features/stacks.js';
import { runProgram } from '../program.js';
import { STATES, diceFor } from '../world.js';

// An async exit stands time still, and a restore sets it, so these programs have neither.
const ODDS = {
  ...Object.fromEntries(FEATURES.map(({ name }) => [name, 0])),
  ...{ core: 1, stacks: 1, trees: 0.7, rules: 0.5, edges: 0.3, cooldowns: 0.3 },
};

/** Lets real time pass, or makes a request between two ticks. */
function drive(world) {
  const { chance, pick } = world.dice;
  const { part } = world.anyTarget();
  if (chance(0.5)) vi.advanceTimersByTime(pick([50, 100, 300, 800, 1500]));
  pick([go, send, push, push, pop, pop])(world, { part, at: part.machine, state: pick(STATES) });
}

/** Times each visit by its own hooks, and compares on every tick. */
function timeVisits(world, part, find) {
  const watches = new WeakMap();
  const now = () => performance.now() / 1000;
  const read = ({ before, since }) => before + now() - since;
  part.fsm.on('*', {
    enter: (visit) => void watches.set(visit, { before: 0, since: now() }),
    update(visit) {
      const [time, real] = [visit.time, read(watches.get(visit))];
      if (Math.abs(time - real) > 1e-6) find(`a visit's time is ${time} after ${real} s`);
    },
  });
  world.lib.onPause(part.fsm, '*', (visit) => {
    watches.get(visit).before = read(watches.get(visit));
  });
  world.lib.onResume(part.fsm, '*', (visit) => {
    watches.get(visit).since = now();
  });
}

/** Under `realtime`, a visit's `time` is the real time for which it has been active and not paused. */
export async function visitsKeepRealTime(lib, seed) {
  const findings = [];
  const { pick } = diceFor(seed, 'realtime');
  const watch = (world) => {
    for (const part of world.parts) timeVisits(world, part, (text) => findings.push(text));
    for (const { machine } of world.roots) lib.realtime(machine, { every: pick([0.25, 1]) });
    return [];
  };

  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  try {
    await runProgram(lib, seed, { odds: ODDS, drive, watch });
  } finally {
    vi.useRealTimers();
  }
  return findings;
}
