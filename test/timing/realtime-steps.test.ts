import { defineFSM } from 'enum-fsm';
import { activePaths, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { pop, push } from 'enum-fsm/stack';
import { buffer, cooldown, cooldownLeft, dueIn, realtime, wait } from 'enum-fsm/timing';
import { describe, expect, it, vi } from 'vitest';
import { fails, unhandledDuring } from '../recorder.js';
import { freezeFor, machine, pass, timed, useFakeTime } from './fake-time.js';

useFakeTime();

describe('after a slow hook of its own tick', () => {
  const slow = () => freezeFor(5);
  const slowWait = (visit) => (slow(), wait(visit, 3));
  const slowGo = ({ go }) => (slow(), go('c'));

  it.each([
    ['a wait', (fsm) => fsm.on('b', slowWait)],
    ["a sequence's wait", (fsm) => sequence(fsm, 'b').do(slow).wait(3)],
    ['a cooldown', (fsm) => cooldown(fsm.on('b', slowGo), 'b', 3)],
    [
      'the timer of the state that the hook goes to',
      (fsm) => rules(fsm).after('b', 0, slowGo).after('c', 3, 'd'),
    ],
    [
      "a child's timer",
      (fsm) => {
        const child = machine();
        rules(child).after('a', 3, 'b');
        nest(fsm.on('b', slow), 'b', child);
      },
    ],
  ])('%s has all of its time ahead', async (_, setUp) => {
    const fsm = timed();
    setUp(fsm);
    realtime(fsm);

    await pass(1.01);

    expect(dueIn(fsm)).toBe(3);
  });

  it.each([
    ['timers', (fsm) => rules(fsm).after('a', 1, 'b')],
    ['sequences', (fsm) => sequence(fsm, 'a').wait(1).go('b')],
  ])('the next of a cycle of %s has all of its time ahead', async (_, setUp) => {
    const fsm = machine().on('a', { exit: () => freezeFor(0.25) });
    setUp(fsm);
    rules(fsm).after('b', 1, 'a');
    realtime(fsm);

    await pass(1);

    expect(dueIn(fsm)).toBe(1);
  });
});

it("leaves the time in which it was stopped out of a guard's dt", async () => {
  const fsm = machine();
  const dts = [];
  rules(fsm).when('b', ({ dt }) => void dts.push(dt), 'c');
  realtime(fsm, { every: 0.5 });
  fsm.stop();
  await pass(60);

  fsm.start('b');
  await pass(0.5);

  expect(dts).toEqual([0.5]);
});

it('leaves the other machines of its definition to their own ticks', () => {
  const definition = defineFSM({ initial: 'a' });
  rules(definition).after('a', 1, 'b');
  realtime(definition.spawn());
  const other = definition.spawn();

  other.update(1);
  other.update(0.5);
  send(other, 'e');

  expect([other.state, other.time, vi.getTimerCount()]).toEqual(['b', 0.5, 1]);
});

describe('two calls', () => {
  it('tick at the faster rate, and at the other once that call is cancelled', async () => {
    const update = vi.fn();
    const fsm = machine().on('a', { update });
    realtime(fsm, { every: 0.5 });
    const cancel = realtime(fsm, { every: 0.1 });

    await pass(1);
    const together = update.mock.calls.length;
    cancel();
    await pass(1);

    expect([together, update.mock.calls.length - together]).toEqual([10, 2]);
  });

  it('keep the time from before the second', async () => {
    const fsm = timed();
    realtime(fsm);
    await pass(0.75);

    realtime(fsm);

    expect(dueIn(fsm)).toBe(0.25);
  });

  it('leave out the time between the end of one and the next', async () => {
    const fsm = timed();
    const cancel = realtime(fsm);
    await pass(0.25);
    cancel();
    await pass(60);

    realtime(fsm);

    expect(dueIn(fsm)).toBe(0.75);
  });
});

it("gives a parent's timer its own dt, after a younger child has had its", async () => {
  const child = machine();
  const fsm = machine();
  nest(fsm, 'a', child);
  const dts = [];
  rules(fsm).after('a', 1, ({ dt }) => void dts.push(dt));
  realtime(fsm);

  await pass(0.75);
  child.go('b');
  await pass(0.25);

  expect([dts, child.time]).toEqual([[1], 0.25]);
});

it("adds an update from outside to a child's time, waits and cooldowns, once", async () => {
  const child = machine().on('b', (visit) => wait(visit, 8));
  cooldown(child, 'a', 10);
  const fsm = machine();
  nest(fsm, 'a', child);
  realtime(fsm);
  child.go('b');
  await pass(1);

  fsm.update(2);

  expect([child.toJSON().time, dueIn(fsm), cooldownLeft(child, 'a')]).toEqual([3, 5, 7]);
});

it('counts a cooldown once, however often it ticks', async () => {
  const fsm = machine().on('b', { update: () => undefined });
  cooldown(fsm, 'a', 10);
  realtime(fsm, { every: 0.25 });
  fsm.go('b');

  await pass(1);

  expect(cooldownLeft(fsm, 'a')).toBe(9);
});

it("counts an exit's wait once, however often it ticks", async () => {
  const fsm = machine().on('a', { exit: (departure) => wait(departure, 2, () => undefined) });
  realtime(fsm, { every: 0.25 });
  fsm.go('b');

  await pass(1);

  expect(dueIn(fsm)).toBe(1);
});

it('sleeps through an async exit that has no wait, past the timer that it had', async () => {
  const fsm = timed().on('a', { exit: () => new Promise(() => undefined) });
  realtime(fsm);

  fsm.go('c');

  expect(vi.getTimerCount()).toBe(0);
});

it('gives a restored tree none of the time that its restore took', () => {
  const fsm = timed();
  nest(fsm, 'a', machine());
  fsm.on('c', { exit: () => freezeFor(0.5) });
  const snapshot = save(fsm.start());
  fsm.go('c');
  realtime(fsm);

  restore(fsm, snapshot, { enter: true });

  expect(dueIn(fsm)).toBe(1);
});

it("makes the change that a due timer's guard asks for while it is being looked at", async () => {
  const fsm = machine().start();
  fsm.update(5);
  rules(fsm)
    .after('a', 1, 'b', { if: () => (fsm.go('c'), false) })
    .after('c', 1, 'd');

  realtime(fsm);

  expect([fsm.state, vi.getTimerCount()]).toEqual(['c', 1]);
  await pass(1);
  expect(fsm.state).toBe('d');
});

it('offers a restored buffered event of a child until its time is over', async () => {
  const define = () => {
    const child = defineFSM({ initial: 'a' });
    buffer(child, 'jump', 1);
    rules(child).after('a', 0.5, 'b').onEvent('b', 'jump', 'c');
    const parent = defineFSM({ initial: 'top' });
    nest(parent, 'top', child);
    return parent.spawn();
  };
  const [original, copy] = [define(), define()];
  send(original, 'jump');
  restore(copy, save(original));

  realtime(copy);
  await pass(0.6);

  expect(activePaths(copy)).toEqual([['top', 'c']]);
});

it('counts the time before a push once', async () => {
  const fsm = machine();
  realtime(fsm);

  await pass(0.75);
  push(fsm, 'menu');
  pop(fsm);
  await pass(0.25);

  expect(fsm.time).toBe(1);
});

describe('without onError', () => {
  async function messagesOf(action) {
    const unhandled = await unhandledDuring(() => (action(), vi.useRealTimers()));
    return unhandled.map(({ message }) => message);
  }

  it("keeps an overdue timer's error from the caller of a later change", async () => {
    const fsm = timed().on('b', fails('boom'));
    realtime(fsm);
    freezeFor(2);

    const messages = await messagesOf(() => fsm.go('c'));

    expect([messages, fsm.previous, fsm.state]).toEqual([['boom'], 'b', 'c']);
  });

  it("keeps the error of a due timer's guard from its own caller", async () => {
    const fsm = machine().start();
    fsm.update(5);
    rules(fsm).after('a', 1, 'b', { if: fails('boom') });

    const messages = await messagesOf(() => realtime(fsm)());

    expect(messages).toEqual(['boom']);
  });
});
