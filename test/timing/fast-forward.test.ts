import { createFSM, defineFSM } from 'enum-fsm';
import { task } from 'enum-fsm/async';
import { activePaths, finished, nest, stateOf } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { hydrate, restore, save } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { pop, push } from 'enum-fsm/stack';
import { strategies } from 'enum-fsm/strategy';
import { cooldown, cooldownLeft, dueIn, fastForward, wait } from 'enum-fsm/timing';
import { describe, expect, it } from 'vitest';
import { fails, flush, gate, started, unhandledDuring, visits } from '../recorder.js';

const machine = () => createFSM({ initial: 'a' });

describe('fastForward', () => {
  it('fires a chain of timers, each at its time, with one tick per deadline', () => {
    const fsm = createFSM({ initial: 'trial' });
    const ticks = [];
    rules(fsm).after('trial', 14, 'grace').after('grace', 3, 'closed');
    fsm.on('*', { update: ({ state, dt }) => void ticks.push([state, dt]) });

    fastForward(fsm.start(), 30);

    expect([fsm.state, fsm.time]).toEqual(['closed', 13]);
    expect(ticks).toEqual([
      ['trial', 14],
      ['grace', 3],
      ['closed', 13],
    ]);
  });

  it.each([
    ['a when rule holds', (table) => table.when('b', () => true, 'c')],
    ['a timer of 0 is a deadline', (table) => table.after('b', 0, 'c', { if: () => true })],
  ])('passes through a state in which %s', (_, choose) => {
    const fsm = machine();
    choose(rules(fsm).after('a', 14, 'b').after('c', 3, 'd'));

    fastForward(fsm, 30);

    expect([fsm.state, fsm.time]).toEqual(['d', 13]);
  });

  it('takes the deadlines at its very end, whatever the rounding', () => {
    const fsm = machine();
    rules(fsm).after('a', 0.1, 'b').after('b', 0.2, 'c').after('c', 0, 'd');

    fastForward(fsm, 0.3);

    expect(fsm.state).toBe('d');
  });

  it('loses no deadline to the rounding of many', () => {
    const fsm = machine();
    const all = visits(fsm);
    rules(fsm).after('a', 0.01, 'a');

    fastForward(fsm, 100);

    expect(all.length).toBe(10_001);
  });

  it('catches up a hydrated row, with the children that are yet to start', () => {
    const child = defineFSM();
    rules(child).after('x', 1, 'y').after('y', 1, 'z');
    const fsm = machine();
    nest(fsm, 'a', child, { entry: () => 'x' });
    rules(fsm).after('a', 60, 'b');
    hydrate(fsm, { state: 'a', time: 50 });

    fastForward(fsm, 2);

    expect([activePaths(fsm), dueIn(fsm)]).toEqual([[['a', 'z']], 8]);
  });

  it.each([
    ['an async enter hook', (fsm) => fsm.on('b', async ({ go }) => void (await null, go('c')))],
    ['a task', (fsm) => task(fsm, 'b', () => 1, { done: 'c' })],
    [
      'an async exit',
      (fsm) => (fsm.on('a', { exit: async () => undefined }), rules(fsm).after('b', 0, 'c')),
    ],
  ])('lets time stand still for %s', async (_, setUp) => {
    const fsm = machine();
    rules(fsm).after('a', 2, 'b');
    setUp(fsm);

    await fastForward(fsm, 10);

    expect([fsm.state, fsm.time]).toEqual(['c', 8]);
  });

  it('goes through the waits of a script and of an exit', async () => {
    const fsm = machine().on('a', {
      enter: async (visit) => void (await wait(visit, 2), visit.go('b')),
      exit: (departure) => wait(departure, 3),
    });

    await fastForward(fsm.start(), 10);

    expect([fsm.state, fsm.time]).toEqual(['b', 5]);
  });

  it("gives a child its time, although its parent's push skips the rest of the tick", () => {
    const [fsm, child] = [machine(), machine()];
    nest(fsm, 'a', child);
    sequence(fsm, 'a')
      .wait(3)
      .do((visit) => void push(visit, 'menu'));

    fastForward(fsm.start(), 10);

    expect([child.time, fsm.time]).toEqual([3, 7]);
  });

  it('waits for an async exit that began before it', async () => {
    const exit = gate();
    const fsm = machine().on('a', { exit: exit.hook });
    fsm.go('b');

    const leap = fastForward(fsm, 10);
    await flush();
    await exit.open();
    await leap;

    expect([fsm.state, fsm.time]).toEqual(['b', 10]);
  });

  it("takes a sequence's jump as soon as a child's cooldown lets it", () => {
    const [parent, child] = [machine(), machine()];
    nest(parent, 'a', child);
    cooldown(child, 'a', 3);
    sequence(parent, 'a').wait(1).go(stateOf(child, 'a'));
    parent.start();
    child.go('b');

    fastForward(parent, 10);

    expect([child.state, child.time]).toEqual(['a', 7]);
  });

  it("counts a child's cooldown up to the step that leaves its parent", () => {
    const [parent, child] = [machine(), machine()];
    nest(parent, 'a', child, { history: true });
    cooldown(child, 'a', 5);
    sequence(parent, 'a').wait(3).go('b');
    parent.start();
    child.go('b');

    fastForward(parent, 10);
    parent.go('a');

    expect(cooldownLeft(child, 'a')).toBe(2);
  });

  it('gives one tick for a duration of 0', () => {
    const { fsm, log } = started();

    fastForward(fsm, 0);

    expect(log()).toBe('~a');
  });

  it('gives a state that pauses itself in its tick the time only once', () => {
    const fsm = machine().start();
    rules(fsm).after('a', 3, (visit) => void push(visit, 'menu'));

    fastForward(fsm, 10);
    pop(fsm);

    expect(fsm.time).toBe(3);
  });

  it('takes 100,000 deadlines, and no more', async () => {
    const fsm = machine().start();
    rules(fsm).after('a', 1, 'a');

    await fastForward(fsm, 100_000.5);
    const tooLong = fastForward(fsm, 100_001);
    await expect(tooLong).rejects.toMatchObject({ code: 'loop' });
    await expect(tooLong).rejects.toThrow('over 100,000 deadlines');
  });

  it('leaves a stopped machine as it is', async () => {
    const { fsm } = started();
    fsm.stop();

    await fastForward(fsm, 1);

    expect([fsm.running, fsm.time]).toEqual([false, 0]);
  });

  it('refuses a bad duration, and a call from a hook', async () => {
    const { fsm } = started();
    let nested;
    fsm.on('b', () => void (nested = fastForward(fsm, 1))).go('b');

    await expect(nested).rejects.toMatchObject({ code: 'nested-update' });
    await expect(nested).rejects.toThrow('fastForward() was called from its own hook');
    expect(fsm.time).toBe(0);
    await expect(fastForward(fsm, -1)).rejects.toThrow('fastForward() is -1');
  });
});

describe('async work in a leap', () => {
  const pay = async (visit) => void (await flush(), visit.go('paid'));
  const hang = () => gate().hook();
  const payAfter = (time) => async (visit) => void (await wait(visit, time), await pay(visit));

  it.each([
    ["a timer's callback", (fsm) => rules(fsm).after('a', 1, pay)],
    ['the code after a wait', (fsm) => fsm.on('a', payAfter(1)).start()],
    ['the code after a wait that was due before', (fsm) => fsm.on('a', payAfter(1)).update(1)],
    ['a script beside an older hook', (fsm) => fsm.on('a', hang).on('a', payAfter(1)).start()],
    [
      'the slower of two scripts',
      (fsm) =>
        fsm
          .on('a', (visit) => wait(visit, 1))
          .on('a', payAfter(1))
          .start(),
    ],
    ['the start that it makes', (fsm) => fsm.on('a', pay)],
    [
      'the then of a wait',
      (fsm) => fsm.on('a', (visit) => void wait(visit, 1).then(() => visit.go('paid'))),
    ],
  ])('comes before a later timer: %s', async (_, setUp) => {
    const fsm = machine();
    rules(fsm).after('a', 50, 'expired');
    setUp(fsm);

    await fastForward(fsm, 100);

    expect(fsm.state).toBe('paid');
  });

  it.each([
    ['a task', (fsm) => task(fsm, 'a', hang, { done: 'paid' })],
    ['an enter hook', (fsm) => fsm.on('a', hang)],
  ])('is not waited for if it began before: %s, beside a wait', async (_, setUp) => {
    const fsm = machine().on('a', (visit) => wait(visit, 1));
    rules(fsm).after('a', 50, 'expired');
    setUp(fsm);

    await fastForward(fsm.start(), 100);

    expect([fsm.state, fsm.time]).toEqual(['expired', 50]);
  });

  it('holds the leap until it loses its visit', async () => {
    const fsm = machine().on('a', hang);
    const leap = fastForward(fsm, 10);
    await flush();
    expect(fsm.time).toBe(0);

    fsm.go('b');
    await leap;

    expect(fsm.time).toBe(10);
  });

  it('lets it go on once a wait begins', async () => {
    const fsm = machine().on('a', async (visit) => void (await flush(), await payAfter(3)(visit)));

    await fastForward(fsm, 10);

    expect([fsm.state, fsm.time]).toEqual(['paid', 7]);
  });

  it.each([
    ['a stop', (fsm) => fsm.stop()],
    ['a reset', (fsm) => fsm.reset()],
    ['a new start', (fsm) => fsm.reset().start('b')],
    ['a restore', (fsm) => restore(fsm, save(createFSM().start('b')))],
  ])('ends at %s', async (_, end) => {
    const fsm = machine().on('a', hang);
    const leap = fastForward(fsm, 10);

    end(fsm);
    await leap;

    expect(fsm.time).toBe(0);
  });

  it.each([
    ['a hook that throws', (fsm) => fsm.on('b', fails('boom'))],
    ['a hook that rejects', (fsm) => fsm.on('b', () => flush().then(fails('boom')))],
    ["the state that a script's go enters", (fsm) => fsm.on('b', pay).on('paid', fails('boom'))],
    ['a task', (fsm) => task(fsm, 'b', fails('boom'), { done: 'paid' })],
  ])('rejects it with the error of %s', async (_, setUp) => {
    const fsm = machine();
    rules(fsm).after('a', 1, 'b');
    setUp(fsm);

    const unhandled = await unhandledDuring(() =>
      expect(fastForward(fsm, 10)).rejects.toThrow('boom'),
    );

    expect(unhandled).toEqual([]);
  });

  it('takes no error that comes after it', async () => {
    const fsm = machine().on('a', flush);
    await fastForward(fsm, 1);

    const unhandled = await unhandledDuring(() => fsm.on('b', async () => fails('boom')()).go('b'));

    expect(unhandled).toMatchObject([{ message: 'boom' }]);
  });
});

describe('a when rule in a leap', () => {
  it('is taken before more time passes, with no extra update', () => {
    const [fsm, child] = [machine(), machine()];
    const ticks = [];
    rules(child).after('a', 2, 'end');
    nest(fsm, 'a', child, { final: ['end'] });
    rules(fsm).when('a', finished, 'b').after('b', 1, 'c').after('c', 1, 'd');
    fsm.on('*', { update: ({ state, dt }) => void ticks.push(state + dt) });

    fastForward(fsm, 10);

    expect(ticks).toEqual(['a2', 'b1', 'c1', 'd6']);
  });

  it('leaves the old state its time, when a cooldown opens it', () => {
    const fsm = machine();
    const ticks = [];
    cooldown(fsm, 'b', 3);
    rules(fsm).when('a', () => true, 'b');
    fsm.on('*', { update: ({ state, dt }) => void ticks.push(state + dt) });
    fsm.start('b').go('a');

    fastForward(fsm, 10);

    expect(ticks).toEqual(['a3', 'b7']);
  });

  it('does not lead back to a state of the same instant', () => {
    const fsm = machine();
    const all = visits(fsm);
    rules(fsm)
      .when('a', () => true, 'b')
      .when('b', () => true, 'a');

    fastForward(fsm, 10);

    expect(all.map(({ state, time }) => state + time)).toEqual(['a0', 'b10', 'a0']);
  });

  it('is taken in each region of one definition', () => {
    const [fsm, child] = [machine(), defineFSM({ initial: 'a' })];
    rules(child)
      .when('a', () => true, 'b')
      .when('b', () => true, 'c')
      .after('c', 1, 'd');
    for (let count = 0; count < 2; count++) nest(fsm, 'a', child);

    fastForward(fsm, 1);

    expect(activePaths(fsm).join(' ')).toBe('a,d a,d');
  });

  it('may be a strategy', () => {
    const fsm = machine();
    strategies(fsm, { a: () => 0, b: () => 1 });

    fastForward(fsm, 10);

    expect([fsm.state, fsm.time]).toEqual(['b', 10]);
  });
});
