import { createFSM, defineFSM } from 'enum-fsm';
import { task } from 'enum-fsm/async';
import { trace } from 'enum-fsm/inspect';
import { activePaths, nest, stateOf } from 'enum-fsm/nest';
import { rules, weighted } from 'enum-fsm/rules';
import { hydrate } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { pop, push } from 'enum-fsm/stack';
import { cooldown, cooldownLeft, dueIn, fastForward, wait } from 'enum-fsm/timing';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, flush, gate, started } from '../recorder.js';

const machine = () => createFSM({ initial: 'a' });

describe('dueIn', () => {
  it.each([
    ['an after rule', (fsm) => rules(fsm).after('a', 9, 'b').after('a', 3, 'b')],
    ['a drawn delay', (fsm) => rules(fsm).after('*', () => 3, 'b')],
    ['a wait', (fsm) => fsm.on('a', (visit) => wait(visit, 3))],
    ["a sequence's wait", (fsm) => sequence(fsm, 'a').wait(0.5).wait(2.5)],
    ["a sequence's over", (fsm) => sequence(fsm, 'a').over(3, () => undefined)],
    ['a cooldown', (fsm) => (cooldown(fsm, 'b', 3), fsm.start('b').go('a'))],
    [
      "a child's timer",
      (fsm) => {
        const child = machine();
        rules(child).after('a', 3, 'b');
        nest(fsm, 'a', child);
      },
    ],
  ])('is the time to %s', (_, setUp) => {
    const fsm = machine();
    setUp(fsm);

    fsm.update(1);

    expect(dueIn(fsm)).toBe(2);
  });

  it('is 0 before the start, and undefined with no deadline or after a stop', () => {
    const fsm = machine();
    rules(fsm).after('b', 1, 'a');

    const answers = [() => 0, () => fsm.start(), () => fsm.go('b'), () => fsm.stop()].map(
      (act) => (act(), dueIn(fsm)),
    );

    expect(answers).toEqual([0, undefined, 1, undefined]);
  });

  it("counts a timer's head start, and not a callback that has run", () => {
    const fsm = machine();
    rules(fsm)
      .after('a', 1, 'b')
      .after('b', 0.5, () => undefined)
      .after('b', 2, 'a');
    fsm.update(1.25);
    expect(dueIn(fsm)).toBe(0.25);

    fsm.update(0.25);

    expect(dueIn(fsm)).toBe(1.5);
  });

  it('passes over a timer that is held back, and calls no guard before it is due', () => {
    const fsm = machine();
    const [due, later] = [vi.fn(() => false), vi.fn()];
    rules(fsm)
      .after('a', 1, 'b', { if: due })
      .after('a', 1, 'c')
      .after('a', 9, 'b', { if: later })
      .when('a', later, 'b');
    hydrate(fsm.disable('c'), { state: 'a', time: 5 });
    expect(dueIn(fsm)).toBe(4);

    due.mockReturnValue(true);

    expect([dueIn(fsm), fsm.state, later.mock.calls]).toEqual([0, 'a', []]);
  });

  it.each([
    ['a child', (fsm) => nest(fsm, 'a', machine())],
    [
      'a second child',
      (fsm) => (nest(fsm, 'a', machine()), fsm.update(), nest(fsm, 'a', machine())),
    ],
    ['a sequence', (fsm) => sequence(fsm, 'a').wait(3)],
    ['a drawn delay', (fsm) => rules(fsm).after('a', () => 3, 'b')],
  ])('is 0 while %s is yet to begin', (_, add) => {
    const fsm = machine().start();

    add(fsm);

    expect(dueIn(fsm)).toBe(0);
  });

  it('is 0 for a due jump to an active state, until a tick has used that up', () => {
    const [fsm, child] = [machine(), machine()];
    nest(fsm, 'a', child);
    fsm.update(5);
    rules(fsm).after('a', 1, stateOf(child, 'a'));
    expect(dueIn(fsm)).toBe(0);

    fsm.update(0);

    expect(dueIn(fsm)).toBe(undefined);
  });

  it('passes over a due wildcard to the current state', () => {
    const fsm = machine();
    rules(fsm).after('*', 1, 'a');

    fsm.update(5);

    expect(dueIn(fsm)).toBe(undefined);
  });

  it('reports no refusal, and draws no target, for what is held back', () => {
    const fsm = machine().disable('b');
    const [weight, onEntry] = [vi.fn(() => 1), vi.fn()];
    rules(fsm).after('a', 1, 'b');
    sequence(fsm, 'a').go(weighted({ b: weight }));
    fsm.update(5);
    trace(fsm, { onEntry });
    weight.mockClear();

    expect([dueIn(fsm), weight.mock.calls, onEntry.mock.calls]).toEqual([undefined, [], []]);
  });

  it("is 0 once a sequence's go may enter its own state again", () => {
    const fsm = machine().start().disable('a');
    sequence(fsm, 'a').wait(1).go('a');
    fsm.update(0);
    fsm.update(5);
    expect(dueIn(fsm)).toBe(undefined);

    fsm.enable('a');

    expect(dueIn(fsm)).toBe(0);
  });

  it('leaves out a paused state', () => {
    const fsm = machine();
    rules(fsm).after('a', 1, 'b');

    push(fsm, 'menu');
    expect(dueIn(fsm)).toBe(undefined);

    pop(fsm);
    expect(dueIn(fsm)).toBe(1);
  });

  it("counts only an async exit's own waits", () => {
    const [fsm, child] = [machine(), machine()];
    rules(fsm).after('a', 1, 'b');
    nest(fsm, 'a', child.on('a', { exit: (departure) => wait(departure, 5) }));
    fsm.start();

    child.go('b');

    expect(dueIn(fsm)).toBe(5);
    expectMisuse(() => dueIn(child), 'invalid-nesting', 'nested');
  });
});

describe('fastForward', () => {
  it('fires a chain of timers, each at its time, with one tick per deadline', () => {
    const fsm = createFSM({ initial: 'trial' });
    const ticks = [];
    rules(fsm).after('trial', 14, 'grace').after('grace', 3, 'closed');
    fsm.on('*', { update: ({ state, dt }) => void ticks.push([state, dt]) });

    expect(fastForward(fsm.start(), 30)).toBe(0);

    expect([fsm.state, fsm.time]).toEqual(['closed', 13]);
    expect(ticks).toEqual([
      ['trial', 14],
      ['grace', 3],
      ['closed', 13],
    ]);
  });

  it.each([
    ['a when rule hands on one long tick', (table) => table.when('b', () => true, 'c'), 0],
    ['a timer of 0 is a deadline', (table) => table.after('b', 0, 'c', { if: () => true }), 13],
  ])('passes through a state in which %s', (_, choose, time) => {
    const fsm = machine();
    choose(rules(fsm).after('a', 14, 'b').after('c', 3, 'd'));

    fastForward(fsm, 30);

    expect([fsm.state, fsm.time]).toEqual(['d', time]);
  });

  it('takes the deadlines at its very end, whatever the rounding', () => {
    const fsm = machine();
    rules(fsm).after('a', 0.1, 'b').after('b', 0.2, 'c').after('c', 0, 'd');

    fastForward(fsm, 0.3);

    expect(fsm.state).toBe('d');
  });

  it('catches up a hydrated row, with the children and sequences that are yet to start', () => {
    const child = defineFSM();
    rules(child).after('x', 1, 'y').after('y', 1, 'z');
    const fsm = machine();
    nest(fsm, 'a', child, { entry: () => 'x' });
    sequence(fsm, 'a').wait(10).go('b');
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
  ])('stops for %s, and can go on after it', async (_, setUp) => {
    const fsm = machine();
    rules(fsm).after('a', 2, 'b');
    setUp(fsm);

    const left = fastForward(fsm, 10);
    await fsm.settled();

    expect([left, fastForward(fsm, left), fsm.state, fsm.time]).toEqual([8, 0, 'c', 8]);
  });

  it('runs on to the waits of a script or an exit that is under way, and stops at each', async () => {
    const fsm = machine().on('a', {
      enter: async (visit) => void (await wait(visit, 2), visit.go('b')),
      exit: (departure) => wait(departure, 3),
    });
    const rests = [fastForward(fsm.start(), 10)];

    while (rests.at(-1)) rests.push((await flush(), fastForward(fsm, rests.at(-1))));

    expect([rests, fsm.state, fsm.time]).toEqual([[8, 5, 0], 'b', 5]);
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

  it('uses no time during an async exit without a wait', () => {
    const fsm = machine().on('a', { exit: gate().hook });
    fsm.go('b');

    expect(fastForward(fsm, 10)).toBe(10);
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

  it('takes 100,000 deadlines, and no more', () => {
    const fsm = machine().start();
    rules(fsm).after('a', 1, 'a');

    expect(fastForward(fsm, 100_000.5)).toBe(0);
    expectMisuse(() => fastForward(fsm, 100_001), 'loop', 'over 100,000 deadlines');
  });

  it('refuses a bad duration, and a call from a hook', () => {
    const { fsm } = started();
    fsm.on('b', () => fastForward(fsm, 1));

    expectMisuse(() => fastForward(fsm, -1), 'invalid-time', 'fastForward() is -1');
    expectMisuse(() => fsm.go('b'), 'nested-update', 'fastForward()');
  });
});
