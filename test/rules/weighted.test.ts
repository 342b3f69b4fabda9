import { createFSM } from 'enum-fsm';
import { rules, send, weighted } from 'enum-fsm/rules';
import { cooldown } from 'enum-fsm/timing';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { expectMisuse, fails, started, ticks } from '../recorder.js';

describe('weighted', () => {
  it.each([
    { roll: 0, state: 'b' },
    { roll: 0.74, state: 'b' },
    { roll: 0.75, state: 'd' },
    { roll: 1, state: 'd' },
  ])('gives each state its share: $roll leads to $state', ({ roll, state }) => {
    const { fsm } = started();
    const target = weighted({ b: 3, c: 0, d: ({ time }) => time, e: 0 }, () => roll);
    rules(fsm).after('a', 1, target);

    fsm.update();

    expect(fsm.state).toBe(state);
  });

  it('draws once, with the visit, and only when the rule fires', () => {
    const { fsm } = started();
    const random = vi.fn(() => 0);
    rules(fsm).when('a', ({ time }) => time >= 2, weighted({ b: 1, c: 1 }, random));

    ticks(fsm, 4);

    expect(random).toHaveBeenCalledOnce();
    expect(random.mock.calls[0][0]).toMatchObject({ state: 'a', time: 2 });
  });

  it('rolls Math.random by default', () => {
    const { fsm } = started();
    rules(fsm).after('a', 1, weighted({ b: 1, c: 1 }));
    const random = vi.spyOn(Math, 'random').mockReturnValue(0.9);
    onTestFinished(() => random.mockRestore());

    fsm.update();

    expect(random).toHaveBeenCalledOnce();
    expect(fsm.state).toBe('c');
  });

  it('does not weigh a state that is current, disabled, cooling down or without an edge', () => {
    const { fsm } = started({ initial: 'cooling' });
    const never = fails('weighed');
    fsm.allow({ a: ['cooling', 'off', 'open'], cooling: ['a'], off: [], far: [], open: [] });
    cooldown(fsm.disable('off'), 'cooling', 9);
    const weights = { a: never, cooling: never, off: never, far: never, open: 1 };
    rules(fsm).after('a', 1, weighted(weights));

    fsm.go('a');
    fsm.update();

    expect(fsm.state).toBe('open');
  });

  it('draws the current state for a rule with reenter', () => {
    const { fsm, log } = started();
    rules(fsm).after('a', 1, weighted({ a: 1 }), { reenter: true });

    fsm.update();

    expect(log()).toBe('~a -a +a');
  });

  it('is skipped for the next rule if nothing can be drawn', () => {
    const { fsm } = started();
    rules(fsm.disable('b'))
      .onEvent('a', 'hit', weighted({ b: 1, c: 0 }, fails('rolled')))
      .onEvent('a', 'hit', weighted({ d: 1 }));

    send(fsm, 'hit', 7);

    expect(fsm.dataIn('d')).toBe(7);
  });

  it('takes the members of a numeric enum', () => {
    enum State {
      Idle,
      Slam,
    }
    const fsm = createFSM();
    rules(fsm).after(State.Idle, 1, weighted({ [State.Slam]: 1 }));

    fsm.start(State.Idle).update();

    expect(fsm.state).toBe(State.Slam);
  });

  it.each([
    ['oops', fails('oops')],
    ['the weight of "b" is NaN', () => NaN],
  ])('reports %s, and draws among the rest', (message, weight) => {
    const { fsm } = started();
    rules(fsm).after('a', 1, weighted({ b: weight, c: 1 }));

    expect(() => fsm.update()).toThrow(message);

    expect(fsm.state).toBe('c');
  });

  it('reports a roll that is out of range, and stays', () => {
    const { fsm } = started();
    const target = weighted({ b: 1 }, () => 6);
    rules(fsm).after('a', 1, target);

    expectMisuse(() => fsm.update(), 'invalid-argument', 'returned 6');

    expect(fsm.state).toBe('a');
  });

  it.each([
    ['invalid-argument', 'got an array', ['b']],
    ['invalid-argument', 'got undefined', undefined],
    ['invalid-argument', 'the weight of "c" is -1', { b: 1, c: -1 }],
    ['invalid-argument', 'the weight of "c" is Infinity', { b: 1, c: Infinity }],
    ['unknown-state', '"*"', { b: 1, '*': 1 }],
  ])('adds nothing after %s: %s', (code, message, weights) => {
    const { fsm } = started();

    expectMisuse(() => rules(fsm).after('a', 1, weighted(weights)), code, message);

    expect(fsm.states).toEqual(['a']);
  });
});
