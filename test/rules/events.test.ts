import { createFSM, defineFSM } from 'enum-fsm';
import { rules, send } from 'enum-fsm/rules';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, fails, gate, recorded, started, visits } from '../recorder.js';

describe('onEvent', () => {
  it('says whether a rule took the event, and passes the payload on as data', () => {
    const { fsm, log } = recorded();
    const all = visits(fsm);
    rules(fsm)
      .onEvent('a', 'hit', 'b')
      .when('a', () => false, 'x')
      .after('a', 0, 'x');
    expect([send(fsm, 'miss'), send(fsm, 'hit', 3), send(fsm, 'hit')]).toEqual([
      false,
      true,
      false,
    ]);
    expect([all.at(-1).data, log()]).toEqual([3, '+a -a +b']);
  });

  it("tries the state's own rules first, and the first whose condition holds wins", () => {
    const { fsm } = started();
    const state = (payload) => (fsm.go('a'), send(fsm, 'hit', payload), fsm.state);
    rules(fsm)
      .onEvent('*', 'hit', 'any')
      .onEvent('a', 'hit', 'big', { if: (_, size) => size > 5 })
      .onEvent('a', 'hit', 'mid', { if: (_, size) => size > 2 });
    expect([state(9), state(3), state(1)]).toEqual(['big', 'mid', 'any']);
  });

  it('lets a callback take an event', () => {
    const { fsm } = started();
    const callback = vi.fn();
    rules(fsm)
      .onEvent('a', 'hit', callback, { if: (_, size) => size > 0 })
      .onEvent('*', 'hit', 'b', { if: (_, size) => size > 0 });
    expect([send(fsm, 'hit', 0), send(fsm, 'hit', 1), send(fsm, 'hit', 2), fsm.state]).toEqual([
      false,
      true,
      true,
      'a',
    ]);
    expect(callback.mock.calls.map(([visit, size]) => [visit.state, size])).toEqual([
      ['a', 1],
      ['a', 2],
    ]);
  });

  it('skips closed edges and, unless asked, its own state', () => {
    const { fsm, log } = started();
    rules(fsm.disable('x'))
      .onEvent('a', 'go', 'x')
      .onEvent('*', 'go', 'a')
      .onEvent('*', 'again', 'a', { reenter: true })
      .onEvent('a', 'self', 'a');
    expect([send(fsm, 'go'), send(fsm, 'again'), send(fsm, 'self')]).toEqual([false, true, true]);
    expect(log()).toBe('-a +a -a +a');
  });

  it.each(['constructor', 'toString', '__proto__', '', 0])(
    'treats an event named %j like any other',
    (name) => {
      const { fsm } = started();
      expect(send(fsm, name)).toBe(false);
      rules(fsm).onEvent('a', name, 'b');
      expect([send(fsm, name), fsm.state]).toEqual([true, 'b']);
    },
  );

  it('reports a throwing guard and an async callback that rejects', async () => {
    const heard = [];
    const { fsm } = started({ onError: (error) => heard.push(error.message) });
    const callback = gate();
    rules(fsm)
      .onEvent('a', 'go', 'x', { if: fails('guard') })
      .onEvent('a', 'go', callback.hook);
    expect(send(fsm, 'go')).toBe(true);
    await callback.fail(new Error('callback'));
    expect(heard).toEqual(['guard', 'callback']);
  });
});

describe('send', () => {
  it('is a step: from a hook it waits its turn', () => {
    const { fsm, log, say } = started();
    rules(fsm).onEvent('b', 'next', 'c');
    fsm
      .on('b', (visit) => send(visit, 'next'))
      .on('b', say('+b'))
      .go('b');
    expect(log()).toBe('-a +b +b -b +c');
  });

  it('waits for an async exit', async () => {
    const { fsm } = started();
    const exit = gate();
    rules(fsm.on('a', { exit: exit.hook }))
      .onEvent('a', 'next', 'b')
      .onEvent('b', 'next', 'c');
    expect([send(fsm, 'next'), send(fsm, 'next'), fsm.state]).toEqual([true, true, 'a']);
    await exit.open();
    expect(fsm.state).toBe('c');
  });

  it('does nothing for a visit that has ended, or ends before its turn', () => {
    const { fsm } = recorded();
    const all = visits(fsm);
    rules(fsm).onEvent('*', 'die', 'dead');
    fsm.on('b', (visit) => (visit.go('c'), send(visit, 'die'))).go('b');
    expect([send(all[0], 'die'), fsm.state]).toEqual([false, 'c']);
  });

  it('does nothing on a stopped machine', () => {
    const { fsm } = started();
    rules(fsm).onEvent('*', 'go', 'b');
    fsm.stop();
    expect([send(fsm, 'go'), fsm.running]).toEqual([false, false]);
  });

  it('refuses what it cannot send, or send to', () => {
    const { fsm, log } = recorded();
    expectMisuse(() => send(fsm, undefined), 'invalid-argument', 'event');
    expectMisuse(
      () => send(defineFSM(), 'go'),
      'invalid-argument',
      'a machine from createFSM or spawn',
    );
    expectMisuse(() => send(undefined, 'go'), 'invalid-argument', 'but got undefined');
    expectMisuse(() => send(createFSM(), 'go'), 'no-initial', 'start');
    expect(log()).toBe('');
  });
});
