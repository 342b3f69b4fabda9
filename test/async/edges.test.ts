import { createFSM, defineFSM } from 'enum-fsm';
import { attempt, onTransition, precondition } from 'enum-fsm/async';
import { jump, nest, stateOf } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { pop, push } from 'enum-fsm/stack';
import { strategies } from 'enum-fsm/strategy';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, gate, started, visits } from '../recorder.js';

/** The edges that a hook ran on, while a machine went from `a` along `way`. */
function edgesHeard(from, to, way) {
  const { fsm } = started();
  const edges = [];
  onTransition(fsm, from, to, (departure) => void edges.push(departure.state + departure.to));
  for (const state of way) fsm.reenter(state);
  fsm.stop();
  return edges;
}

describe('onTransition', () => {
  it.each([
    { from: 'a', to: 'b', heard: ['ab'] },
    { from: ['a', 'b'], to: ['c'], heard: ['bc', 'ac'] },
    { from: '*', to: 'c', heard: ['bc', 'ac', 'cc'] },
    { from: 'c', to: '*', heard: ['ca', 'cc'] },
  ])('runs from $from to $to, and never at a stop', ({ from, to, heard }) => {
    expect(edgesHeard(from, to, ['b', 'c', 'a', 'c', 'c'])).toEqual(heard);
  });

  it('runs among the exit hooks, in the order bound', () => {
    const { fsm, log, say } = started();
    onTransition(fsm, 'a', 'b', say('edge'));
    fsm.on('a', { exit: say('later') });

    fsm.go('b');

    expect(log()).toBe('-a edge later +b');
  });

  it('delays only its own edges if it is async', async () => {
    const { fsm } = started();
    const fade = gate();
    onTransition(fsm, '*', 'c', fade.hook);

    fsm.go('b');
    fsm.go('c');

    expect(fsm).toMatchObject({ state: 'b', pending: 'c' });
    await fade.open();
    expect(fsm.state).toBe('c');
  });

  it('runs at a pop, but not at a push, which exits nothing', () => {
    const { fsm, log, say } = started();
    onTransition(fsm, '*', '*', say('edge'));

    push(fsm, 'b');
    pop(fsm);

    expect(log()).toBe('+b -b edge');
  });

  it('outlasts off()', () => {
    const { fsm, log, say } = started();
    onTransition(fsm, 'a', 'b', say('edge'));

    fsm.off('a').go('b');

    expect(log()).toBe('edge +b');
  });
});

describe('precondition', () => {
  it('gets the visit and the payload, for each machine of a definition', async () => {
    const definition = defineFSM({ initial: 'a' });
    precondition(definition, 'a', 'b', ({ context }, price) => context.coins >= price);

    const poor = await attempt(definition.spawn({ coins: 1 }), 'b', 5);
    const rich = await attempt(definition.spawn({ coins: 9 }), 'b', 5);

    expect(poor.ok).toBe(false);
    expect(rich.ok).toBe(true);
  });

  it.each([false, undefined, null, 1, {}])('does not pass with %o', async (answer) => {
    const { fsm } = started();
    precondition(fsm, 'a', 'b', async () => answer);

    const outcome = await attempt(fsm, 'b');

    expect(outcome).toEqual({ ok: false, reason: 'vetoed', message: 'a precondition was not met' });
  });

  it('covers states that are named later, with "*"', async () => {
    const { fsm } = started();
    precondition(fsm, '*', '*', () => 'No');

    const outcome = await attempt(fsm, 'new');

    expect(outcome.message).toBe('No');
  });

  it('leaves the other edges of both states alone', () => {
    const { fsm, log } = started();
    precondition(fsm, 'a', 'b', () => false);

    fsm.go('c');
    fsm.go('b');

    expect(log()).toBe('-a +c -c +b');
  });

  it('is left out by can()', () => {
    const { fsm } = started();
    const check = vi.fn(() => false);
    precondition(fsm, 'a', 'b', check);

    expect(fsm.can('b')).toBe(true);
    expect(check).not.toHaveBeenCalled();
  });

  it('does not keep a machine from starting in its target', () => {
    const fsm = createFSM();
    precondition(fsm, '*', 'b', () => false);

    expect(fsm.go('b')).toBe(true);
  });
});

describe.each([onTransition, precondition])('%o', (bindTo) => {
  it('is dropped by clear()', () => {
    const { fsm } = started();
    const hook = vi.fn();
    bindTo(fsm, '*', '*', hook);

    fsm.clear().go('b');

    expect(fsm.state).toBe('b');
    expect(hook).not.toHaveBeenCalled();
  });

  it('refuses a bad argument before it adds anything', () => {
    const fsm = createFSM({ initial: 'a' });

    expectMisuse(() => bindTo(fsm, 'b', 'c', 'hook'), 'invalid-hook', `${bindTo.name}()`);
    expectMisuse(() => bindTo(fsm, 'b', ['c', null], () => true), 'unknown-state', 'null');
    expect(fsm.states).toEqual(['a']);
  });
});

describe('an edge with a check', () => {
  const thenTick = (setUp) => (fsm) => {
    setUp(fsm);
    fsm.update();
  };

  it.each(
    Object.entries({
      go: (fsm) => fsm.go('b'),
      reenter: (fsm) => fsm.reenter('b'),
      push: (fsm) => push(fsm, 'b'),
      jump: (fsm) => jump(fsm, stateOf(fsm, 'b')),
      "a hook's go": thenTick((fsm) => fsm.on('a', { update: ({ go }) => go('b') })),
      when: thenTick((fsm) => rules(fsm).when('a', () => true, 'b')),
      after: thenTick((fsm) => rules(fsm).after('a', 1, 'b')),
      'a sequence': thenTick((fsm) => sequence(fsm, 'a').go('b')),
      'a strategy': thenTick((fsm) => strategies(fsm, { a: () => 1, b: () => 9 })),
      "a child's exit": thenTick((fsm) =>
        nest(fsm, 'a', defineFSM({ initial: 'x' }), { exits: { x: 'b' } }),
      ),
      onEvent: (fsm) => {
        rules(fsm).onEvent('a', 'pay', 'b');
        send(fsm, 'pay');
      },
    }),
  )('is an error for %s, which points to attempt', (_, take) => {
    const errors = [];
    const { fsm } = started({ onError: (error) => errors.push(error) });
    precondition(fsm, 'a', 'b', () => true);

    take(fsm);

    expect(fsm.state).toBe('a');
    expect(errors[0]).toMatchObject({
      code: 'invalid-argument',
      message: 'fsm: the edge from "a" to "b" has a precondition. Take it with attempt().',
    });
  });

  it("throws from a script's go, which leaves the visit alive", () => {
    const fsm = createFSM({ initial: 'a' });
    const all = visits(fsm);
    precondition(fsm.start(), 'a', 'b', () => true);

    expectMisuse(() => all[0].go('b'), 'invalid-argument', 'attempt()');
    expect(all[0].go('c')).toBe(true);
  });

  it('is no error for a rule whose guard does not hold', () => {
    const { fsm, log } = started();
    precondition(fsm, 'a', 'b', () => true);
    rules(fsm).when('a', () => false, 'b');

    fsm.update();

    expect(log()).toBe('~a');
  });

  it("closes a jump on that jump's way down", () => {
    const { fsm, child } = started();
    const inner = child('x');
    nest(fsm, 'b', inner);
    precondition(inner, 'x', 'y', () => true);

    expect(jump(fsm, stateOf(inner, 'y'))).toBe(false);
    expect(fsm.state).toBe('a');
  });
});
