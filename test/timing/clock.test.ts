import { defineFSM } from 'enum-fsm';
import { activePaths, childOf, jump, nest, stateOf } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { hydrate, restore, save } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { pop, push } from 'enum-fsm/stack';
import { clock, cooldown, cooldownLeft, wait } from 'enum-fsm/timing';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { gate, recorded, started } from '../recorder.js';

const DAY = 24 * 60 * 60;

beforeEach(
  () => void vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'performance'] }),
);
afterEach(() => void vi.useRealTimers());

const pass = (seconds) => vi.advanceTimersByTimeAsync(seconds * 1000);

/** Each makes the state `timed` call `done` after a second. */
const TIMERS = Object.entries({
  'an after rule': (fsm, done) => rules(fsm).after('timed', 1, done),
  'a wait': (fsm, done) => fsm.on('timed', (visit) => wait(visit, 1).then(done)),
  'a sequence': (fsm, done) => sequence(fsm, 'timed').wait(1).do(done),
});

describe.each(TIMERS)('%s of one second, with a tick each second,', (_, addTimer) => {
  /** A clocked machine in `a`. `timed` is one of its states, or is nested this deep inside `a`. */
  function clocked(depth) {
    const root = defineFSM({ initial: 'a' });
    let owner = root;
    for (let level = 0; level < depth; level++) {
      const inner = defineFSM({ initial: 'a' });
      nest(owner, 'a', inner);
      owner = inner;
    }
    const times = [];
    addTimer(owner, () => void times.push(performance.now() / 1000));
    const machine = root.spawn().start();
    clock(machine, { every: 1 });
    return { machine, times, enter: () => jump(machine, stateOf(owner, 'timed')) };
  }

  it.each([0, 1, 2])('is not early when entered late in a period, at depth %i', async (depth) => {
    const { enter, times } = clocked(depth);
    await pass(0.95);

    enter();
    await pass(3);

    expect(times).toEqual([2]);
  });

  it.each([0, 2])('does not count the time before a pop, at depth %i', async (depth) => {
    const { machine, enter, times } = clocked(depth);
    enter();
    push(machine, 'menu');
    await pass(2.95);

    pop(machine);
    await pass(3);

    expect(times).toEqual([4]);
  });
});

describe('a visit', () => {
  it('gets only its own part of a tick, and its parent the whole', async () => {
    const { fsm, child } = recorded();
    const inner = child('x');
    nest(fsm, 'a', inner);
    const given = {};
    const note = ({ state, dt }) => (given[state] = dt);
    nest(fsm, 'a', defineFSM({ initial: 'last' }).on('last', { update: note }));
    rules(fsm).after('a', 0.5, note);
    clock(fsm.start(), { every: 1 });

    await pass(0.75);
    childOf(fsm, inner).go('y');
    await pass(0.25);

    expect(childOf(fsm, inner).time).toBe(0.25);
    expect(given).toEqual({ last: 1, a: 1 });
  });

  it('that a when rule enters gets none of that tick', async () => {
    const { fsm } = started();
    rules(fsm).when('a', () => true, 'b');
    clock(fsm, { every: 60 });

    await pass(60);

    expect(fsm).toMatchObject({ state: 'b', time: 0 });
  });

  it('does not get the time that a slow hook took before it', async () => {
    const { fsm } = started();
    const now = vi.spyOn(performance, 'now').mockReturnValue(0);
    fsm.on('a', { update: ({ go }) => go('b'), exit: () => void now.mockReturnValue(1750) });
    clock(fsm, { every: 1 });

    now.mockReturnValue(1000);
    await pass(1);
    now.mockReturnValue(2000);
    await pass(1);

    expect(fsm.time).toBe(0.25);
  });

  it('begins at the end of the async exit that a timer set off', async () => {
    const { fsm } = started();
    const exit = gate();
    rules(fsm.on('a', { exit: exit.hook })).after('a', 1, 'b');
    clock(fsm, { every: 1 });

    await pass(1.75);
    await exit.open();
    await pass(0.25);

    expect(fsm).toMatchObject({ state: 'b', time: 0.25 });
  });

  it("gets only its own part of a tick that another region's exit interrupted", async () => {
    const { fsm, child } = recorded();
    const exit = gate();
    const first = child('x').on('x', { exit: exit.hook });
    const second = child('p');
    rules(first).after('x', 1, 'y');
    rules(second).after('q', 0.5, 'r');
    nest(fsm, 'a', first);
    nest(fsm, 'a', second);
    clock(fsm.start(), { every: 1 });

    await pass(0.75);
    jump(fsm, stateOf(second, 'q'));
    await pass(1.25);
    await exit.open();

    expect(activePaths(fsm)).toEqual([
      ['a', 'y'],
      ['a', 'q'],
    ]);
  });

  it.each(
    Object.entries({
      restored: (fsm) => restore(fsm, save(recorded().fsm.start('b'))),
      hydrated: (fsm) => hydrate(fsm, { state: 'b' }),
    }),
  )('that is %s counts from then', async (_, load) => {
    const { fsm } = recorded();
    clock(fsm, { every: 1 });
    await pass(0.75);

    load(fsm);
    await pass(0.25);

    expect(fsm).toMatchObject({ state: 'b', time: 0.25 });
  });

  it('gets the whole of an update that is made by hand', () => {
    const { fsm } = started();
    clock(fsm);

    fsm.go('b');
    fsm.update(5);

    expect(fsm.time).toBe(5);
  });
});

describe('a wait', () => {
  it('that begins in the middle of a visit counts from then', async () => {
    const { fsm } = recorded();
    const loaded = gate();
    const progress = [];
    fsm.on('a', async (visit) => {
      await loaded.hook();
      await wait(visit, 1, (share) => progress.push(share));
    });
    clock(fsm.start(), { every: 1 });

    await pass(0.75);
    await loaded.open();
    await pass(1.25);

    expect(progress).toEqual([0.25, 1]);
  });

  it('in an exit hook is not early', async () => {
    const { fsm } = started();
    clock(fsm.on('a', { exit: (departure) => wait(departure, 1) }), { every: 1 });
    await pass(0.95);

    fsm.go('b');

    await pass(0.05);
    expect(fsm.state).toBe('a');
    await pass(1);
    expect(fsm.state).toBe('b');
  });
});

describe('a cooldown', () => {
  it('counts from the exit, through later changes', async () => {
    const { fsm } = started();
    cooldown(fsm, 'a', 1);
    clock(fsm, { every: 1 });

    await pass(0.5);
    fsm.go('b');
    await pass(0.25);
    fsm.go('c');
    await pass(0.25);

    expect(cooldownLeft(fsm, 'a')).toBe(0.5);
  });

  it.each([
    { away: 'left', leave: (fsm) => fsm.go('b'), back: (fsm) => fsm.go('a') },
    { away: 'paused', leave: (fsm) => push(fsm, 'b'), back: pop },
  ])("of a child stands still while its parent's state is $away", async ({ leave, back }) => {
    const { fsm, child } = recorded();
    const inner = child('x');
    cooldown(inner, 'y', 1);
    nest(fsm, 'a', inner);
    clock(fsm.start(), { every: 1 });
    childOf(fsm, inner).go('y');
    childOf(fsm, inner).go('x');

    leave(fsm);
    await pass(1.75);
    back(fsm);
    await pass(0.25);

    expect(cooldownLeft(childOf(fsm, inner), 'y')).toBe(0.75);
  });
});

it('carries lateness, so that a cycle of timers does not drift', async () => {
  const { fsm, calls } = started();
  rules(fsm).after('a', 1, 'b').after('b', 1, 'a');
  clock(fsm, { every: 0.3 });

  await pass(30.1);

  expect(calls.filter((call) => call.startsWith('+'))).toHaveLength(30);
});

it('ticks once in 30 days, which is too long for one interval', async () => {
  const { fsm, log } = started();
  clock(fsm, { every: 30 * DAY });

  await pass(30 * DAY - 1);
  expect(log()).toBe('');
  await pass(1);

  expect(log()).toBe('~a');
  expect(fsm.time).toBe(30 * DAY);
});

it.each([started, recorded])('ends at a reset', (make) => {
  const { fsm } = make();
  clock(fsm);

  fsm.reset();

  expect(vi.getTimerCount()).toBe(0);
});
