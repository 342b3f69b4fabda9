import { activePaths } from 'enum-fsm/nest';
import { send } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { stackOf } from 'enum-fsm/stack';
import { cooldownLeft, dueIn } from 'enum-fsm/timing';
import { trace } from 'enum-fsm/inspect';
import { afterEach, beforeAll, expect, it, vi } from 'vitest';
import { firstDifference } from '../../mixed/compare.js';
import { unreachedOf } from '../../mixed/reach.js';
import { STATES, diceFor, show } from '../../mixed/world.js';
import { operations } from '../../model/dice.js';
import { flush } from '../../recorder.js';
import { EVENTS, defineTree } from './tree.js';
import { SMALL_TICK, byFastForward, byRealtime, bySmallTicks } from './ways.js';

const EVENTS_PER_RUN = 12;
const SEEDS = Array.from({ length: operations(240) / EVENTS_PER_RUN }, (_, index) => index + 1);
const timeout = 3_600_000;

const inMilliseconds = (seconds) => Math.round(seconds * 1000);

function view(machine) {
  return show({
    paths: activePaths(machine).join(' '),
    stack: stackOf(machine).join(''),
    time: inMilliseconds(machine.toJSON().time),
    cooling: STATES.map((state) => inMilliseconds(cooldownLeft(machine, state))),
    due: inMilliseconds(dueIn(machine)),
  });
}

/** The log of a seed's tree. Deadlines and events fall on multiples of 50 ms, and saves between. */
async function run(seed, way, { isRestored = false, isLively = false } = {}) {
  const { pick } = diceFor(seed, 'events');
  const lines = [];
  const clock = { now: 0 };
  const log = (text) => void lines.push(`${Math.round(clock.now)} ${text}`);
  const outside = { log, dice: diceFor(seed, 'delays'), isOpen: false, isLively };
  const begin = (snapshot) => {
    const machine = defineTree(seed, outside).spawn();
    if (snapshot) restore(machine, JSON.parse(snapshot));
    else machine.start();
    trace(machine, { onEntry: ({ kind, cause }) => kind === 'change' && log(`by ${cause}`) });
    return { machine, ...way({ machine, clock, lines, every: isLively ? 0 : undefined }) };
  };

  let current = begin();
  await flush();
  for (let round = 0; round < EVENTS_PER_RUN; round++) {
    await current.pass(pick([25, 125, 475]));
    if (isRestored && round % 3 === 1) {
      const snapshot = JSON.stringify(save(current.machine));
      current.cancel?.();
      current = begin(snapshot);
    }
    await current.pass(pick([25, 75, 275, 1525]));
    log(view(current.machine));
    const event = pick(EVENTS);
    log(`sent ${event} ${send(current.machine, event)}`);
    await flush();
  }
  current.cancel?.();
  return lines;
}

/** The log of each seed by small ticks, of a plain tree and of a lively one. */
const byTicks = { plain: new Map(), lively: new Map() };

/**
 * Small ticks are a tick late where a change has skipped the rest of one, or where a tick frees what
 * it has passed already. From there on, deadlines that were equal may come in another order.
 */
function isOneTickAhead(line, expected) {
  const later = (time) => Number(time) + SMALL_TICK;
  return [/^\d+/, /(?<="due":)\d+/].some((time) => expected.includes(line?.replace(time, later)));
}

/** The seeds whose logs are not those of small ticks, each with the lines where they part. */
async function differencesOf(way, options, seeds = SEEDS) {
  const differences = [];
  for (const seed of seeds) {
    const expected = byTicks[options.isLively ? 'lively' : 'plain'].get(seed);
    const actual = await run(seed, way, options);
    const line = firstDifference(expected, actual);
    const excerpt = (lines) => lines.slice(Math.max(line - 4, 0), line + 4);
    if (line === undefined) continue;
    const isClose = isOneTickAhead(actual[line], expected);
    differences.push({ seed, isClose, expected: excerpt(expected), actual: excerpt(actual) });
  }
  return differences;
}

beforeAll(async () => {
  for (const seed of SEEDS) {
    byTicks.plain.set(seed, await run(seed, bySmallTicks));
    byTicks.lively.set(seed, await run(seed, bySmallTicks, { isLively: true }));
  }
}, timeout);
afterEach(() => void vi.unstubAllGlobals());

it.each([
  ['small ticks, saved and restored', bySmallTicks, { isRestored: true }],
  ['fastForward', byFastForward, {}],
  ['fastForward, saved and restored', byFastForward, { isRestored: true }],
  ['fastForward, with async work and when rules', byFastForward, { isLively: true }],
  ['realtime', byRealtime, {}],
  ['realtime, with async work and when rules', byRealtime, { isLively: true }],
  ['realtime, saved and restored', byRealtime, { isRestored: true }],
])('a random tree does the same at the same times by %s', { timeout }, async (_, way, options) => {
  const differences = await differencesOf(way, options);

  expect(differences.filter(({ isClose }) => !isClose).slice(0, 2)).toEqual([]);
  expect(differences.length).toBeLessThan(SEEDS.length / 50);
});

it('reaches every feature', () => {
  const hooks = [
    'draw',
    'callback',
    'timer sends',
    'timer pushes',
    'timer pops',
    'step',
    'over',
    'script',
  ];
  const causes = ['after', 'sequence', 'event', 'push', 'pop', 'when', 'task', 'go'];
  const reaches = [
    ...hooks.map((hook) => new RegExp(`^\\d+ ${hook} root/`)),
    ...causes.map((cause) => new RegExp(` by .*${cause}`)),
    ...EVENTS.map((event) => new RegExp(` sent ${event} true`)),
    / enter root\/\w+\/\w+/,
    / resume root\//,
    /"stack":"\w\w/,
    /"cooling":\[(0,)*[1-9]/,
    /"due":null/,
  ];
  const unreached = unreachedOf([{ reaches }]);

  for (const logs of Object.values(byTicks)) logs.forEach(unreached.see);

  expect([...unreached.patterns]).toEqual([]);
});

it.each([
  ['one long tick', (parts) => byFastForward(parts, (machine, time) => machine.update(time))],
  [
    'a realtime that sleeps through what an event moves',
    (parts) =>
      byRealtime(parts, (machine) => {
        let timer;
        const sleep = (time = dueIn(machine) ?? 60) => {
          timer = setTimeout(() => (machine.update(time), sleep()), inMilliseconds(time));
        };
        sleep();
        return () => clearTimeout(timer);
      }),
  ],
])('tells %s from small ticks', async (_, way) => {
  const differences = await differencesOf(way, {}, SEEDS.slice(0, 5));

  expect(differences.map(({ isClose }) => isClose)).toContain(false);
});
