import { createFSM, defineFSM } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { buffer, clock, cooldown, cooldownLeft, wait } from 'enum-fsm/timing';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import {
  expectMisuse,
  fails,
  flush,
  recorded,
  started,
  ticks,
  unhandledDuring,
  visits,
} from '../recorder.js';

describe('wait', () => {
  it("counts the machine's time, reports progress, and resumes once the caller yields", async () => {
    const { fsm } = started();
    const progress = [];
    fsm
      .on(
        'b',
        async (visit) => (await wait(visit, 4, (share) => progress.push(share)), visit.go('c')),
      )
      .go('b');
    await flush();
    fsm.update(1);
    ticks(fsm, 3, 2);
    expect([progress, fsm.state]).toEqual([[0.25, 0.75, 1], 'b']);
    await flush();
    expect(fsm.state).toBe('c');
  });

  it('is due after thirty ticks of a sixtieth, and for 0 after one tick', async () => {
    const { fsm, say, log } = started();
    fsm
      .off('*')
      .on(
        'b',
        (visit) => void (wait(visit, 0.5).then(say('half')), wait(visit, 0).then(say('zero'))),
      )
      .go('b');
    await flush();
    expect(log()).toBe('');
    ticks(fsm, 30, 1 / 60);
    await flush();
    expect(log()).toBe('zero half');
  });

  it('counts in an exit hook, where nothing else ticks', async () => {
    const { fsm, log } = started();
    fsm.on('a', { exit: (departure) => wait(departure, 2) }).go('b');
    fsm.update();
    await flush();
    expect(fsm.pending).toBe('b');
    fsm.update();
    await flush();
    expect(log()).toBe('-a +b');
  });

  it('works in a callback', async () => {
    const { fsm } = started();
    rules(fsm).onEvent('a', 'go', async (visit) => (await wait(visit, 1), visit.go('b')));
    send(fsm, 'go');
    fsm.update();
    await fsm.settled();
    expect(fsm.state).toBe('b');
  });

  it('rejects if the visit ends before, during or just after it', async () => {
    const { fsm } = recorded();
    const all = visits(fsm);
    fsm.start();
    const waits = [wait(all[0], 1), wait(all[0], 5)];
    fsm.update();
    fsm.go('b');
    const results = await Promise.allSettled([...waits, wait(all[0], 1)]);
    expect(results.map(({ reason }) => reason.name)).toEqual([
      'AbortError',
      'AbortError',
      'AbortError',
    ]);
  });

  it('does not resume a script whose visit another one, due in the same tick, has ended', async () => {
    const { fsm, say, log } = started();
    fsm.on('b', async (visit) => (await wait(visit, 1), visit.go('c')));
    fsm.on('b', async (visit) => (await wait(visit, 1), say('ghost')())).go('b');
    fsm.update();
    await flush();
    expect(log()).toBe('-a +b ~b -b +c');
  });

  it('is aborted with an exit that stop cuts short, and is never an unhandled rejection', async () => {
    const { fsm } = recorded();
    let fade;
    fsm.on('a', {
      enter: (visit) => void wait(visit, 9),
      exit: (departure) => (fade = wait(departure, 9)),
    });
    expect(await unhandledDuring(() => (fsm.go('b'), fsm.stop()))).toEqual([]);
    await expect(fade).rejects.toMatchObject({ name: 'AbortError' });
  });

  it('reports a throwing onProgress, and refuses bad arguments', () => {
    const { fsm } = recorded();
    const all = visits(fsm);
    wait((fsm.start(), all[0]), 5, fails('boom'));
    expect(() => fsm.update()).toThrow('boom');
    expectMisuse(() => wait(all[0], -1), 'invalid-time', 'wait()');
    expectMisuse(() => wait({ ...all[0] }, 1), 'invalid-argument', 'whole argument');
  });
});

describe('buffer', () => {
  function jumper() {
    const tools = recorded();
    const all = visits(tools.fsm);
    rules(tools.fsm).onEvent('ground', 'jump', 'air');
    buffer(tools.fsm, 'jump', 3);
    return { ...tools, all };
  }

  it('offers an event again in the tick in which a hook lands', () => {
    const { fsm, log } = jumper();
    fsm.on('a', { update: ({ time, go }) => time === 2 && go('ground') });
    expect(send(fsm, 'jump')).toBe(false);
    ticks(fsm, 2);
    expect(log()).toBe('+a ~a ~a -a +ground -ground +air');
    fsm.go('ground');
    fsm.update();
    expect(fsm.state).toBe('ground');
  });

  it.each([
    [2, 'air'],
    [3, 'ground'],
  ])('after %d ticks of 3, and a landing, ends in %s', (count, state) => {
    const { fsm } = jumper();
    send(fsm, 'jump');
    ticks(fsm, count);
    fsm.go('ground');
    fsm.update();
    expect(fsm.state).toBe(state);
  });

  it('keeps only the newest, with its payload and a new lease', () => {
    const { fsm, all } = jumper();
    send(fsm, 'jump', 'old');
    ticks(fsm, 2);
    send(fsm, 'jump', 'new');
    ticks(fsm, 2);
    fsm.go('ground');
    fsm.update();
    expect([fsm.state, all.at(-1).data]).toEqual(['air', 'new']);
  });

  it.each([
    ['a newer one is taken', (fsm) => (fsm.go('ground'), send(fsm, 'jump'), fsm.go('ground'))],
    ['the machine stops', (fsm) => (fsm.stop(), fsm.start('ground'))],
  ])('forgets an event when %s', (_, act) => {
    const { fsm } = jumper();
    send(fsm, 'jump');
    act(fsm);
    fsm.update();
    expect(fsm.state).toBe('ground');
  });

  it('belongs to one machine, and to one event', () => {
    const definition = defineFSM({ initial: 'a' });
    rules(definition).after('a', 1, 'b').onEvent('b', 'jump', 'c').onEvent('b', 'other', 'c');
    buffer(definition, 'jump', 5);
    const [one, two] = [definition.spawn(), definition.spawn()];
    send(one, 'jump');
    send(two, 'other');
    expect([one, two].map((machine) => (machine.update(), machine.state))).toEqual(['c', 'b']);
    expectMisuse(() => buffer(definition, 'jump', NaN), 'invalid-time', 'buffer()');
  });

  it("ages a child's event while the child is away", () => {
    const { fsm, child, log } = recorded();
    const inner = child('x');
    rules(inner).after('x', 1, 'y').onEvent('y', 'jump', 'z');
    buffer(inner, 'jump', 2);
    nest(fsm, 'a', inner);
    send(fsm, 'jump');
    fsm.go('b');
    ticks(fsm, 2);
    fsm.go('a');
    fsm.update();
    expect(log()).not.toContain('+z');
    fsm.reenter('a');
    send(fsm, 'jump');
    fsm.update();
    expect(log()).toContain('+z');
  });
});

describe('cooldown', () => {
  it('closes a state to one machine, for its own ticks', () => {
    const definition = defineFSM({ initial: 'dash' });
    cooldown(definition, 'dash', 0.5);
    const [one, two] = [definition.spawn(), definition.spawn().start('a')];
    one.go('a');
    expect([
      one.can('dash'),
      one.go('dash'),
      cooldownLeft(one, 'dash'),
      cooldownLeft(two, 'dash'),
      two.can('dash'),
    ]).toEqual([false, false, 0.5, 0, true]);
    ticks(one, 29, 1 / 60);
    expect(cooldownLeft(one, 'dash')).toBeCloseTo(1 / 60);
    one.update(1 / 60);
    expect([cooldownLeft(one, 'dash'), one.go('dash')]).toEqual([0, true]);
  });

  it.each(['before', 'after'])('lasts exactly its duration when declared %s the rules', (order) => {
    const { fsm } = started();
    if (order === 'before') cooldown(fsm, 'b', 2);
    rules(fsm)
      .when('a', () => true, 'b')
      .after('b', 2, 'a');
    cooldown(fsm.off('*'), ['b'], 2);
    expect(Array.from({ length: 9 }, () => (fsm.update(), fsm.state)).join('')).toBe('baaabaaab');
  });

  it('refuses bad arguments', () => {
    const fsm = createFSM({ states: ['a'] });
    expectMisuse(() => cooldown(fsm, 'b', 1), 'unknown-state', '"b"');
    expectMisuse(() => cooldown(fsm, 'a', -1), 'invalid-time', 'cooldown()');
    expectMisuse(() => cooldownLeft(fsm, 'b'), 'unknown-state', '"b"');
  });
});

describe('clock', () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  it('updates with the real seconds, until it is cancelled', () => {
    const { fsm, calls } = recorded();
    const cancel = clock(fsm);
    vi.advanceTimersByTime(100);
    cancel();
    vi.advanceTimersByTime(100);
    expect([calls.length, vi.getTimerCount()]).toEqual([6, 0]);
    expect(fsm.time).toBeCloseTo(0.1);
  });

  it('ends when the machine stops', () => {
    const { fsm, log } = started();
    clock(fsm, { every: 1 });
    vi.advanceTimersByTime(2500);
    fsm.stop();
    expect([log(), vi.getTimerCount()]).toEqual(['~a ~a -a', 0]);
    clock(fsm);
    vi.advanceTimersByTime(20);
    expect(vi.getTimerCount()).toBe(0);
  });

  it('refuses at once what would fail on every tick', () => {
    const inner = createFSM({ initial: 'x' });
    nest(createFSM(), 'a', inner);
    expectMisuse(() => clock(inner), 'invalid-nesting', 'root');
    expectMisuse(() => clock(createFSM()), 'no-initial', 'initial');
    expectMisuse(() => clock(createFSM(), { every: -1 }), 'invalid-time', 'every');
  });
});
