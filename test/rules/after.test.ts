import { createFSM } from 'enum-fsm';
import { rules } from 'enum-fsm/rules';
import { describe, expect, it, vi } from 'vitest';
import {
  expectMisuse,
  flush,
  gate,
  recorded,
  started,
  ticks,
  visits,
  watchSettled,
} from '../recorder.js';

/** The states after each tick. */
const run = (fsm, ...dts) => dts.map((dt) => (fsm.update(dt), fsm.state)).join('');

describe('after', () => {
  it('runs the timer of the initial state, and its enter hook', () => {
    const { fsm, log } = recorded();
    rules(fsm).after('a', 1, 'b');
    fsm.update();
    expect(log()).toBe('+a ~a -a +b');
  });

  it('runs the shortest first, and equal ones in the order declared', () => {
    const { fsm } = started();
    rules(fsm).after('a', 5, 'c').after('a', 1, 'b').after('*', 2, 'd').after('b', 2, 'x');
    expect(run(fsm, 9, 2)).toBe('bd');
  });

  it('is due within a billionth', () => {
    const { fsm } = started();
    rules(fsm).after('a', 0.5, 'b').after('b', 1, 'c');
    ticks(fsm, 29, 1 / 60);
    expect(run(fsm, 1 / 60, 1 - 1e-8, 1e-8)).toBe('bbc');
  });

  it('waits for its condition', () => {
    const { fsm } = started();
    rules(fsm)
      .after('a', 1, 'b', { if: ({ time }) => time < 0.5 || time >= 3 })
      .after('b', 1, 'c');
    expect(run(fsm, 0.5, 0.5, 1, 0.5, 0.5, 0.5, 0.5)).toBe('aaaabbc');
  });

  it.each([
    [0.25, 1 / 60],
    [250, 1000 / 60],
  ])('does not drift in a cycle of %d with ticks of %d', (delay, dt) => {
    const fsm = createFSM({ initial: 'a' }).start();
    let changes = 0;
    fsm.onChange(() => changes++);
    rules(fsm).after('a', delay, 'b').after('b', delay, 'a');
    ticks(fsm, 36_000, dt);
    expect(changes).toBe(2400);
  });

  it('does not drift when the ticks do not divide the delay', () => {
    const fsm = createFSM({ initial: 'a' }).start();
    let changes = 0;
    fsm.onChange(() => changes++);
    rules(fsm).after('a', 10, 'b').after('b', 10, 'a');
    ticks(fsm, 1000, 7);
    expect(changes).toBe(700);
  });

  it('skips no state in a long frame, and carries nothing into a delay it would use up', () => {
    const { fsm } = started();
    rules(fsm).after('a', 1, 'b').after('b', 2, 'c').after('c', 2, 'd');
    expect(run(fsm, 3, 1, 1.5, 1, 0.5)).toBe('bbccd');
    expect(fsm.time).toBe(0);
  });

  it('carries nothing when it was late by a whole tick', () => {
    const { fsm } = started();
    rules(fsm).after('a', 0, 'b').after('b', 3, 'c');
    expect(run(fsm, 1, 1, 1, 1)).toBe('bbbc');
  });

  it('draws a delay once per visit, on entry', () => {
    const { fsm } = recorded();
    const delay = vi.fn().mockReturnValueOnce(2).mockReturnValueOnce(9);
    const table = rules(fsm).after('a', 3, 'c').after('a', delay, 'b').after('b', 1, 'a');
    fsm.start();
    expect(delay).toHaveBeenCalledTimes(1);
    expect(run(fsm, 1)).toBe('a');
    table.after('x', 1, 'a');
    expect(run(fsm, 1, 1, 1, 1, 1)).toBe('baaac');
    expect(delay).toHaveBeenCalledTimes(2);
  });

  it('follows a timer that is added during a visit with drawn delays', () => {
    const { fsm } = started();
    const table = rules(fsm).after('a', () => 9, 'b');
    fsm.update();
    table.after('a', 2, 'c');
    expect(run(fsm, 1)).toBe('c');
  });

  it('draws on entry also where that is the only timer', () => {
    const { fsm } = recorded();
    const delay = vi.fn(() => 1);
    rules(fsm).after('a', delay, 'b');
    fsm.start();
    expect(delay).toHaveBeenCalledTimes(1);
  });

  it('runs a callback once per visit, and goes on to the next timer', () => {
    const { fsm, log, say } = started();
    let isOpen = false;
    rules(fsm.off('*'))
      .after('a', 1, say('one'))
      .after('a', 0, say('gated'), { if: () => isOpen })
      .after('a', 3, 'a');
    ticks(fsm, 2);
    isOpen = true;
    ticks(fsm, 2);
    expect(log()).toBe('one gated gated one');
  });

  it('tries no more timers once the visit has asked to leave', () => {
    const { fsm } = started();
    rules(fsm)
      .after('a', 0, ({ go }) => go('b'))
      .after('a', 1, 'x')
      .after('b', 1, 'x');
    fsm.on('b', { update: ({ go }) => go('c') });
    expect(run(fsm, 1, 1)).toBe('bc');
  });

  it('re-enters only if asked, or if its only source is its target', () => {
    const count = (...line) => {
      const { fsm, calls } = started();
      rules(fsm).after(...line);
      ticks(fsm, 2);
      return calls.filter((call) => call === '+a').length;
    };
    expect([
      count('*', 1, 'a'),
      count(['a', 'b'], 1, 'a'),
      count('a', 1, 'a', { reenter: false }),
    ]).toEqual([0, 0, 0]);
    expect([
      count('*', 1, 'a', { reenter: true }),
      count('a', 1, 'a'),
      count(['a'], 1, 'a'),
    ]).toEqual([2, 2, 2]);
  });

  it('skips a closed edge without calling its guard', () => {
    const { fsm } = started();
    const guard = vi.fn(() => true);
    rules(fsm.disable('b')).after('a', 1, 'b', { if: guard }).after('a', 2, 'c');
    expect([run(fsm, 1, 1), guard.mock.calls]).toEqual(['ac', []]);
  });

  it('treats an async callback like an async enter', async () => {
    const heard = [];
    const { fsm } = recorded({ onError: (error) => heard.push(error) });
    const all = visits(fsm);
    const [first, second] = [gate(), gate()];
    rules(fsm).after('a', 1, first.hook).after('a', 1, second.hook);
    fsm.update();
    const status = watchSettled(fsm);
    await first.fail('boom');
    expect([heard, status.done, all[0].entering]).toEqual([['boom'], false, false]);
    fsm.go('b');
    await flush();
    await second.fail(second.scope.signal.reason);
    expect([heard, status.done]).toEqual([['boom'], true]);
  });

  it.each([-1, NaN, Infinity, '1'])(
    'refuses a delay of %s, and reports a drawn one once',
    (delay) => {
      const { fsm } = started();
      expectMisuse(() => rules(fsm).after('a', delay, 'b'), 'invalid-time', 'the delay of after()');
      rules(fsm).after('a', () => delay, 'b');
      expectMisuse(() => fsm.update(), 'invalid-time', 'a delay in "a"');
      expect(run(fsm, 1e9)).toBe('a');
    },
  );
});
