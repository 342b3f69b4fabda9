import { createFSM, during } from 'enum-fsm';
import { attempt } from 'enum-fsm/async';
import { delegate } from 'enum-fsm/delegate';
import { trace } from 'enum-fsm/inspect';
import { nest } from 'enum-fsm/nest';
import { canSend, rules, send } from 'enum-fsm/rules';
import { hydrate, restore, save } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { pop, push } from 'enum-fsm/stack';
import { strategies } from 'enum-fsm/strategy';
import { buffer, cooldown, cooldownLeft, dueIn, realtime, wait } from 'enum-fsm/timing';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, fails, visits } from '../recorder.js';
import { freezeFor, machine, pass, timed, useFakeTime } from './fake-time.js';

useFakeTime();

it('starts the machine, keeps one timer for the next deadline, and none without one', async () => {
  const fsm = timed();
  rules(fsm).after('b', 0.1, 'c');

  realtime(fsm);
  expect([fsm.running, vi.getTimerCount()]).toEqual([true, 1]);

  await pass(1.099);
  expect(fsm.state).toBe('b');
  await pass(0.001);
  expect([fsm.state, vi.getTimerCount()]).toEqual(['c', 0]);
});

it('waits for 30 days', async () => {
  const fsm = machine();
  rules(fsm).after('a', 30 * 86_400, 'b');
  realtime(fsm);

  await pass(30 * 86_400 - 1);
  expect(fsm.state).toBe('a');
  await pass(1);
  expect(fsm.state).toBe('b');
});

describe('ticks every so often', () => {
  const idle = () => undefined;
  const never = () => false;
  async function wakesIn(setUp) {
    const fsm = machine();
    setUp(fsm);
    realtime(fsm, { every: 0.1 });
    await pass(1);
    const update = vi.spyOn(fsm, 'update');
    await pass(1);
    return update.mock.calls.length;
  }

  it.each([
    ['an update hook', (fsm) => fsm.on('a', { update: idle })],
    ['a when rule', (fsm) => rules(fsm).when('*', never, 'b')],
    ['a strategy', (fsm) => strategies(fsm, { a: () => 1, b: () => 0 })],
    ['a held-back timer', (fsm) => rules(fsm).after('a', 0.5, 'b', { if: never })],
    ['an over', (fsm) => sequence(fsm, 'a').over(9, idle)],
    ['an until', (fsm) => sequence(fsm, 'a').until(never)],
    ['a wait with progress', (fsm) => fsm.on('a', (visit) => wait(visit, 9, idle))],
    ['a buffered event', (fsm) => (buffer(fsm, 'e', 9), send(fsm, 'e'))],
    ['a stay with an update', (fsm) => during(fsm, 'a', () => ({ update: idle }))],
    ["a child's update hook", (fsm) => nest(fsm, 'a', machine().on('a', { update: idle }))],
    [
      "a child's closed exit",
      (fsm) => nest(fsm.disable('b'), 'a', machine(), { exits: { a: 'b' } }),
    ],
  ])('for %s', async (_, setUp) => {
    expect(await wakesIn(setUp)).toBe(10);
  });

  it.each([
    ["another state's update hook", (fsm) => fsm.on('b', { update: idle })],
    ['a paused update hook', (fsm) => push(fsm.on('a', { update: idle }), 'b')],
    ['a wait without progress', (fsm) => fsm.on('a', (visit) => wait(visit, 9))],
    ["a sequence's wait", (fsm) => sequence(fsm, 'a').wait(9)],
    ['a stay without an update', (fsm) => during(fsm, 'a', () => idle)],
    ['a buffered event that has expired', (fsm) => (buffer(fsm, 'e', 0.3), send(fsm, 'e'))],
  ])('but not for %s', async (_, setUp) => {
    expect(await wakesIn(setUp)).toBe(0);
  });

  it('until a stay has begun', async () => {
    const fsm = machine();
    const begin = vi.fn();
    during(fsm, 'a', begin);
    hydrate(fsm, { state: 'a' });

    realtime(fsm);
    await vi.runAllTimersAsync();

    expect(begin).toHaveBeenCalledOnce();
  });

  it('however many events come between', async () => {
    const update = vi.fn();
    const fsm = machine().on('a', { update });
    realtime(fsm, { every: 0.1 });

    for (let count = 0; count < 100; count++) await (send(fsm, 'e'), pass(0.01));

    expect(update).toHaveBeenCalledTimes(10);
  });
});

describe('follows a deadline that is moved', () => {
  it.each([
    ['a change', 1.5, (fsm) => fsm.reenter('a')],
    ['a pause', 3, async (fsm) => (push(fsm, 'menu'), await pass(2), pop(fsm))],
    ['a stop', 3.5, async (fsm) => (fsm.stop(), await pass(2), fsm.start())],
    ['a reset', 3.5, async (fsm) => (fsm.reset(), await pass(2), fsm.start())],
    [
      'hydrate',
      2.75,
      async (fsm) => (fsm.reset(), await pass(2), hydrate(fsm, { state: 'a', time: 0.75 })),
    ],
    [
      'a restore',
      1.25,
      async (fsm) => {
        const snapshot = save(fsm);
        await pass(0.25);
        restore(fsm, snapshot);
      },
    ],
  ])('by %s', async (_, expected, move) => {
    const fsm = timed();
    const start = performance.now();
    let arrival;
    fsm.on('b', () => (arrival = (performance.now() - start) / 1000));
    realtime(fsm);
    await pass(0.5);

    await move(fsm);
    await vi.runAllTimersAsync();

    expect(arrival).toBe(expected);
  });

  it('by a wait that begins after an await, or in an exit', async () => {
    const fsm = machine().on('a', {
      async enter(visit) {
        await new Promise((resolve) => setTimeout(resolve, 500));
        await wait(visit, 1);
        visit.go('b');
      },
      exit: (departure) => wait(departure, 2),
    });
    rules(fsm).after('b', 1, 'c');
    realtime(fsm);

    const seen = [];
    for (const seconds of [1.499, 0.001, 1.999, 0.001, 0.999, 0.001])
      seen.push((await pass(seconds), fsm.state + (fsm.pending ?? '')));

    expect(seen).toEqual(['a', 'ab', 'ab', 'b', 'b', 'c']);
  });
});

describe('between two ticks', () => {
  async function halfWay(setUp = () => undefined) {
    const fsm = timed();
    setUp(fsm);
    const cancel = realtime(fsm);
    await pass(0.5);
    return { fsm, cancel };
  }
  const cooling = (fsm) => (cooldown(fsm, 'c', 0.75), fsm.start('c').go('a'));
  const aged = (fsm) => rules(fsm).onEvent('a', 'e', 'c', { if: ({ time }) => time === 0.5 });

  it.each([
    ['save', undefined, (fsm) => save(fsm).visit.time, 0.5],
    ['time', undefined, (fsm) => fsm.time, 0.5],
    ['toJSON', undefined, (fsm) => fsm.toJSON().time, 0.5],
    ['dueIn', undefined, dueIn, 0.5],
    ['cooldownLeft', cooling, (fsm) => cooldownLeft(fsm, 'c'), 0.25],
    ['can', cooling, (fsm) => (freezeFor(0.25), fsm.can('c')), true],
    ['canSend', aged, (fsm) => canSend(fsm, 'e'), true],
    ["an event's guard", aged, (fsm) => send(fsm, 'e'), true],
  ])('%s counts the time that has passed', async (_, setUp, read, expected) => {
    const { fsm } = await halfWay(setUp);

    expect(read(fsm)).toBe(expected);
  });

  it('an exit hook and a trace count it', async () => {
    const times = [];
    const { fsm } = await halfWay((fsm) => {
      fsm.start().on('a', { exit: ({ time }) => void times.push(time) });
      trace(fsm, { onEntry: ({ time }) => times.push(time) });
    });
    rules(fsm).after('c', 1, 'd');

    fsm.go('c');
    await pass(1);

    expect(times).toEqual([0.5, 0.5, 1.5]);
  });

  it('cancelling keeps it, for the next tick to give, and to count only once', async () => {
    const dts = [];
    const { fsm, cancel } = await halfWay((fsm) => (cooling(fsm), cooldown(fsm, 'c', 0.75)));
    fsm.on('a', { update: ({ dt }) => void dts.push(dt) });

    cancel();
    await pass(9);
    fsm.update(0.125);

    expect([fsm.time, dts, cooldownLeft(fsm, 'c'), vi.getTimerCount()]).toEqual([
      0.625,
      [0.625],
      0.125,
      0,
    ]);
  });

  it.each([
    ['go', (fsm) => fsm.go('c')],
    ['send', (fsm) => send(fsm, 'e')],
    ['push', (fsm) => push(fsm, 'c')],
    ['attempt', (fsm) => attempt(fsm, 'c')],
  ])('a deadline that has passed comes before %s', async (_, request) => {
    const { fsm } = await halfWay((fsm) => rules(fsm).onEvent('*', 'e', 'c'));
    freezeFor(0.5);

    request(fsm);

    expect([fsm.previous, fsm.state]).toEqual(['b', 'c']);
  });

  it.each([
    [
      "a delegate's call",
      (fsm, say) => delegate('draw').on(fsm, '*', ({ state }) => say(state))(fsm),
    ],
    [
      'a restore',
      (fsm, say) =>
        restore(
          fsm.on('b', () => say('b')),
          save(timed()),
        ),
    ],
  ])('a deadline that has passed comes before %s', async (_, call) => {
    const { fsm } = await halfWay();
    const say = vi.fn();
    freezeFor(0.5);

    call(fsm, say);

    expect(say.mock.calls).toEqual([['b']]);
  });

  it("a visit's time is current after any await, and stands still within a step", async () => {
    let all;
    const { fsm } = await halfWay((fsm) => (all = visits(fsm)));
    const times = [all[0].time];

    fsm
      .on('a', {
        exit: (departure) => void (freezeFor(0.25), times.push(departure.time, fsm.time)),
      })
      .go('c');

    expect(times).toEqual([0.5, 0.5, 0.5]);
  });

  it("a deadline that has passed comes before a script's go", async () => {
    let all;
    const { fsm } = await halfWay((fsm) => (all = visits(fsm)));
    freezeFor(0.5);

    expect([all[0].go('c'), fsm.state]).toEqual([false, 'b']);
  });
});

it("keeps each visit's time the sum of its dts", async () => {
  const sums = new Map();
  const errors = [];
  const count = {
    update(visit) {
      sums.set(visit, (sums.get(visit) ?? 0) + visit.dt);
      errors.push(Math.abs(sums.get(visit) - visit.time));
    },
  };
  const [fsm, child] = [machine().on('*', count), machine().on('*', count)];
  nest(fsm, 'a', child);
  realtime(fsm, { every: 0.1 });

  for (const act of [
    () => child.go('b'),
    () => push(fsm, 'c'),
    () => pop(fsm),
    () => send(fsm, 'e'),
  ])
    await (await pass(0.13), act());
  await pass(0.1);

  expect(sums.size).toBe(4);
  expect(Math.max(...errors)).toBeCloseTo(0, 12);
  expect([fsm.toJSON().time, child.toJSON().time]).toEqual([
    expect.closeTo(0.49),
    expect.closeTo(0.36),
  ]);
});

it('takes a late wake as one long tick', async () => {
  const beat = vi.fn();
  const fsm = machine().on('a', { exit: beat });
  rules(fsm).after('a', 5, 'a');
  realtime(fsm);

  freezeFor(3600);
  await pass(5);

  expect([beat.mock.calls.length, dueIn(fsm)]).toEqual([1, 5]);
});

it('does not count a slow exit hook for the next state', () => {
  const fsm = timed()
    .start('c')
    .on('c', { exit: () => freezeFor(0.5) });
  realtime(fsm);

  fsm.go('a');

  expect(dueIn(fsm)).toBe(1);
});

it('runs at the same pace under two calls, and goes on under the second alone', async () => {
  const fsm = machine().on('a', { update: () => undefined });
  const cancel = realtime(fsm);
  realtime(fsm);

  await pass(1);
  cancel();
  await pass(1);

  expect(fsm.time).toBeCloseTo(2);
});

it('gives errors to onError, and goes on', async () => {
  const errors = [];
  const fsm = timed({ onError: ({ message }) => errors.push(message) }).on('b', fails('boom'));
  rules(fsm).after('b', 1, 'c');

  realtime(fsm);
  await pass(2);

  expect([errors, fsm.state]).toEqual([['boom'], 'c']);
});

it('can be called and cancelled in a hook, and leaves a stopped machine stopped', async () => {
  let cancel;
  const fsm = timed()
    .on('a', () => void (cancel = realtime(fsm)))
    .on('b', () => cancel());
  rules(fsm).after('b', 1, 'c');
  fsm.start();
  await vi.runAllTimersAsync();
  expect(fsm.state).toBe('b');

  fsm.stop();
  realtime(fsm);
  expect(fsm.running).toBe(false);
});

it('refuses bad arguments', () => {
  expectMisuse(() => realtime(machine(), { every: -1 }), 'invalid-time', '"every" is -1');
  expectMisuse(() => realtime(createFSM()), 'no-initial', 'no state yet');
  expect(vi.getTimerCount()).toBe(0);
});

describe('after a stall', () => {
  const STAGES = [
    ['a timer', (fsm) => rules(fsm).after('a', 0.1, 'b').after('b', 1, 'c')],
    ['a sequence', (fsm) => sequence(fsm, 'a').wait(0.1).wait(1).go('c')],
  ];

  it.each(STAGES)('the next delay of %s is whole', async (_, setUp) => {
    const fsm = machine();
    setUp(fsm);
    realtime(fsm);

    freezeFor(0.95);
    await pass(0.1);

    expect(dueIn(fsm)).toBeCloseTo(1);
  });

  it.each(STAGES)('an update still hands lateness on to the next delay of %s', (_, setUp) => {
    const fsm = machine();
    setUp(fsm);
    realtime(fsm);

    fsm.update(0.35);

    expect(dueIn(fsm)).toBeCloseTo(0.75);
  });
});
