import { defineFSM } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { pop, push } from 'enum-fsm/stack';
import { cooldown, realtime, wait } from 'enum-fsm/timing';
import { afterEach, expect, it, vi } from 'vitest';
import { STATES, diceFor } from '../../mixed/world.js';
import { operations } from '../../model/dice.js';
import { flush } from '../../recorder.js';

const DELAYS = [0.1, 0.3, 1];
const WAKES_PER_RUN = 40;

afterEach(() => void vi.unstubAllGlobals());

/** A tree whose hooks stall. It tells `measure` of each delay that ends, and when that began. */
function define(dice, host, measure, depth = 0) {
  const { chance, pick, times } = dice;
  const fsm = defineFSM({ initial: 'a', states: STATES });
  const [entered, left] = [new Map(), new Map()];
  const [cooled, cooling] = [pick(['b', 'c', 'd']), pick(DELAYS)];
  const script = (delay) => async (visit) => {
    host.stall();
    const began = host.now;
    await wait(visit, delay);
    measure('a wait', delay, began);
  };

  fsm.on('*', {
    enter(visit) {
      if (visit.state === cooled && left.has(cooled))
        measure('a cooldown', cooling, left.get(cooled));
      entered.set(visit, host.now);
      host.stall();
    },
    exit: ({ state, to }) => void (to !== state && left.set(state, host.now), host.stall()),
  });
  cooldown(fsm, cooled, cooling);
  for (const state of STATES) {
    const [delay, step] = [pick(DELAYS), pick(DELAYS)];
    let began;
    const isDue = (visit) => (measure('a timer', delay, entered.get(visit)), true);
    rules(fsm).after(state, delay, pick(STATES), { if: isDue });
    if (chance(0.5)) fsm.on(state, { [pick(['enter', 'enter', 'exit'])]: script(pick(DELAYS)) });
    sequence(fsm, state).repeat(3, (steps) =>
      steps
        .do(() => (host.stall(), (began = host.now)))
        .wait(step)
        .do(() => measure('a step', step, began)),
    );
    if (depth < 2)
      times(chance(0.3) ? 2 : 0, () => nest(fsm, state, define(dice, host, measure, depth + 1)));
  }
  rules(fsm).onEvent('*', 'e', pick(STATES));
  return fsm;
}

async function run(seed, measure) {
  const dice = diceFor(seed, 'stalls');
  const host = { now: 0, stall: () => void (host.now += dice.pick([0, 0, 0, 7, 95, 950])) };
  let timer;
  vi.stubGlobal('performance', { now: () => host.now });
  vi.stubGlobal('clearTimeout', () => (timer = undefined));
  vi.stubGlobal('setTimeout', (fire, delay) => (timer = { fire, at: host.now + delay }));
  const machine = define(dice, host, (kind, delay, began) =>
    measure(kind, (host.now - began) / 1000 - delay),
  ).spawn();
  const requests = [() => send(machine, 'e'), () => push(machine, 'd'), () => pop(machine)];

  realtime(machine);
  for (let wake = 0; wake < WAKES_PER_RUN; wake++) {
    host.stall();
    if (!timer || dice.chance(0.2)) dice.pick(requests)();
    else {
      host.now = Math.max(host.now, timer.at);
      timer.fire();
    }
    await flush();
  }
}

it(
  'makes no delay shorter than it was set to be, wherever the process stalls',
  { timeout: 3_600_000 },
  async () => {
    const leastExcess = {};
    const measure = (kind, excess) =>
      (leastExcess[kind] = Math.min(leastExcess[kind] ?? 1, excess));

    for (let seed = 1; seed <= operations(4000) / WAKES_PER_RUN; seed++) await run(seed, measure);

    const exact = expect.closeTo(0, 6);
    expect(leastExcess).toEqual({
      'a timer': exact,
      'a wait': exact,
      'a step': exact,
      'a cooldown': exact,
    });
  },
);
