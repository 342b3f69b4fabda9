// Sequences, draws and preconditions, as `check` and `explain` see them.
import { createFSM, defineFSM } from 'enum-fsm';
import { precondition } from 'enum-fsm/async';
import { check, explain } from 'enum-fsm/inspect';
import { nest } from 'enum-fsm/nest';
import { rules, weighted } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { describe, expect, it, vi } from 'vitest';

const pass = () => true;
const lines = (machine, to) => explain(machine, to).split('\n');
const messagesOf = (fsm, wanted) =>
  check(fsm)
    .findings.filter(({ kind }) => kind === wanted)
    .map(({ message }) => message);

describe('a sequence', () => {
  function volley(guard = () => false) {
    const fsm = createFSM({ initial: 'volley' });
    sequence(fsm, 'volley')
      .repeat(2, (steps) => steps.do(pass).wait(0.5))
      .until(guard)
      .go('choose');
    return fsm;
  }

  it('is a way in and a way out', () => {
    const fsm = volley();
    sequence(fsm, 'choose').wait(1).go('volley');

    expect(check(fsm).findings).toEqual([]);
  });

  it('tells the time that its wait has left', () => {
    const fsm = volley();

    fsm.update(0.7);

    expect(lines(fsm, 'choose')).toEqual([
      'From "volley", it goes to "choose":',
      '- by a sequence',
      'The sequence of "volley" waits at step 3, wait(0.5), with 0.3 left.',
    ]);
  });

  it('tells how long its until has waited, without calling the guard', () => {
    const guard = vi.fn(() => false);
    const fsm = volley(guard);
    fsm.update(1.25);
    guard.mockClear();

    const last = lines(fsm, 'choose').at(-1);

    expect(last).toBe('The sequence of "volley" has waited at step 4, until(), for 0.25.');
    expect(guard).not.toHaveBeenCalled();
  });

  it('tells that its go waits for a closed edge', () => {
    const fsm = volley(pass).disable('choose');

    fsm.update(3);

    expect(lines(fsm, 'choose')).toEqual([
      'Cannot go to "choose" now: "choose" is disabled.',
      'The sequence of "volley" has waited at step 5, go("choose"), for 2.',
    ]);
  });

  it('is told apart from the others of its state', () => {
    const fsm = volley();
    sequence(fsm, 'volley').do(pass);

    const last = lines(fsm.start(), 'choose').at(-1);

    expect(last).toBe('Sequence 2 of "volley" has ended.');
  });

  it('is explained alike after a restore', () => {
    const [fsm, copy] = [volley(), volley()];
    fsm.update(0.7);

    restore(copy, save(fsm));

    expect(explain(copy, 'choose')).toBe(explain(fsm, 'choose'));
  });
});

describe('a draw', () => {
  function choosing() {
    const fsm = createFSM({ initial: 'a' });
    rules(fsm)
      .onEvent('a', 'pick', weighted({ b: 1, c: 1 }))
      .onEvent('a', 'pick', 'd');
    return fsm;
  }

  it('reaches each of its targets, and shadows no rule', () => {
    const fsm = choosing();

    expect(messagesOf(fsm, 'unreachable')).toEqual([]);
    expect(messagesOf(fsm, 'dead-rule')).toEqual([]);
  });

  it('is explained as chance', () => {
    expect(lines(choosing().start(), 'c').at(-1)).toBe('- on the event "pick", by chance');
  });
});

describe('a precondition', () => {
  function order() {
    const fsm = createFSM({ initial: 'cart', states: ['cart', 'saved', 'paying', 'paid'] });
    precondition(fsm, 'cart', 'paying', pass);
    return fsm;
  }

  it('has check list the rules, steps and exits that would take its edge', () => {
    const fsm = order();
    rules(fsm).onEvent('*', 'pay', 'paying').after('saved', 1, 'paying');
    nest(fsm, 'cart', defineFSM({ initial: 'form' }), { exits: { sent: 'paying' } });
    sequence(fsm, 'cart').wait(1).go('paying');

    expect(messagesOf(fsm, 'needs-attempt')).toEqual([
      'The rule from "*" to "paying" (on pay) meets a precondition in "cart". Take that edge with attempt().',
      'The rule from "cart" to "paying" (exit sent) meets a precondition. Take that edge with attempt().',
      'The rule from "cart" to "paying" (sequence) meets a precondition. Take that edge with attempt().',
    ]);
  });

  it('is no finding on an edge of allow', () => {
    const fsm = order().allow({ cart: ['paying'], saved: [], paying: [], paid: [] });

    expect(messagesOf(fsm, 'needs-attempt')).toEqual([]);
  });

  it('has explain point to attempt', () => {
    expect(explain(order().start(), 'paying')).toBe(
      'The edge from "cart" to "paying" has a precondition, so it needs attempt().',
    );
  });

  it('is named on a longer way', () => {
    const fsm = order().allow({ cart: ['paying'], saved: [], paying: ['paid'], paid: [] });

    expect(lines(fsm.start(), 'paid').slice(-2)).toEqual([
      '- to "paying" by attempt(), as the edge has a precondition',
      '- to "paid" by go()',
    ]);
  });
});
