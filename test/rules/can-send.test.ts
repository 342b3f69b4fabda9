import { createFSM } from 'enum-fsm';
import { precondition } from 'enum-fsm/async';
import { trace } from 'enum-fsm/inspect';
import { nest, stateOf } from 'enum-fsm/nest';
import { canSend, rules, send, weighted } from 'enum-fsm/rules';
import { save } from 'enum-fsm/save';
import { push } from 'enum-fsm/stack';
import { buffer } from 'enum-fsm/timing';
import { expect, it, vi } from 'vitest';
import { expectMisuse, fails, gate, recorded, started } from '../recorder.js';

it('asks the guard, with the payload', () => {
  const { fsm } = started();
  rules(fsm).onEvent('a', 'buy', 'b', { if: (_, price) => price < 5 });

  expect(canSend(fsm, 'buy', 1)).toBe(true);
  expect(canSend(fsm, 'buy', 9)).toBe(false);
  expect(canSend(fsm, 'sell')).toBe(false);
});

it('passes over a closed edge to the next rule', () => {
  const { fsm } = started();
  rules(fsm.disable('b')).onEvent('a', 'buy', 'b');
  expect(canSend(fsm, 'buy')).toBe(false);

  rules(fsm).onEvent('*', 'buy', 'c');

  expect(canSend(fsm, 'buy')).toBe(true);
});

it('runs no hook or callback, draws nothing, keeps nothing and leaves no trace', () => {
  const { fsm, log, say } = started();
  const random = vi.fn(() => 0);
  rules(fsm)
    .onEvent('a', 'call', say('callback'))
    .onEvent('a', 'draw', weighted({ b: 1, c: 1 }, random));
  buffer(fsm, 'miss', 1);
  const { entries } = trace(fsm);
  const before = save(fsm);

  const taken = ['call', 'draw', 'miss'].filter((event) => canSend(fsm, event));

  expect(taken).toEqual(['call', 'draw']);
  expect(log()).toBe('');
  expect(random).not.toHaveBeenCalled();
  expect(entries).toEqual([]);
  expect(save(fsm)).toEqual(before);
});

it('is false if nothing weighs more than 0', () => {
  const { fsm } = started();
  rules(fsm).onEvent('a', 'draw', weighted({ b: () => 0 }));

  expect(canSend(fsm, 'draw')).toBe(false);
});

it('is false, and no error, for an edge with a check', () => {
  const { fsm } = started();
  precondition(fsm, 'a', 'b', () => true);
  rules(fsm).onEvent('a', 'buy', 'b');

  expect(canSend(fsm, 'buy')).toBe(false);
});

it('is false during an async exit and after a stop', async () => {
  const { fsm } = started();
  const exit = gate();
  rules(fsm).onEvent('*', 'quit', 'c');

  fsm.on('a', { exit: exit.hook }).go('b');
  expect(canSend(fsm, 'quit')).toBe(false);
  await exit.open();
  expect(canSend(fsm, 'quit')).toBe(true);
  fsm.stop();
  expect(canSend(fsm, 'quit')).toBe(false);
});

it('answers for the initial state of a sleeping machine, without starting it', () => {
  const { fsm } = recorded();
  rules(fsm).onEvent('a', 'buy', 'b');

  expect(canSend(fsm, 'buy')).toBe(true);
  expect(fsm.running).toBe(false);
  expect(canSend(createFSM(), 'buy')).toBe(false);
});

it('asks the whole tree, but not its paused parts', () => {
  const { fsm } = recorded();
  const child = createFSM({ initial: 'x' });
  nest(fsm, 'a', child);
  rules(fsm).onEvent('*', 'outer', 'b');
  rules(child).onEvent('x', 'inner', 'y');
  fsm.start();
  expect(canSend(fsm, 'inner')).toBe(true);
  expect(canSend(child, 'outer')).toBe(true);

  push(fsm, 'menu');

  expect(canSend(fsm, 'inner')).toBe(false);
  expect(canSend(child, 'outer')).toBe(false);
});

it('follows a jump to a state further down', () => {
  const { fsm, child } = started();
  const inner = child('x');
  nest(fsm, 'b', inner);
  rules(fsm).onEvent('a', 'dive', stateOf(inner, 'y'));
  const before = save(fsm);
  expect(canSend(fsm, 'dive')).toBe(true);
  expect(save(fsm)).toEqual(before);

  inner.disable('y');

  expect(canSend(fsm, 'dive')).toBe(false);
  expect(send(fsm, 'dive')).toBe(false);
});

it('answers inside a hook', () => {
  const { fsm } = started();
  const answers = [];
  rules(fsm).onEvent('b', 'buy', 'c');
  fsm.on('b', () => void answers.push(canSend(fsm, 'buy')));

  fsm.go('b');

  expect(answers).toEqual([true]);
});

it('reports a guard that throws, as send does', () => {
  const { fsm } = started();
  rules(fsm).onEvent('a', 'buy', 'b', { if: fails('boom') });

  expect(() => canSend(fsm, 'buy')).toThrow('boom');
  expectMisuse(() => canSend(fsm, undefined), 'invalid-argument', 'an event is named undefined');
});
