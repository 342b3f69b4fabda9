import { cooldown, cooldownLeft } from 'enum-fsm/timing';
import { expect, it } from 'vitest';
import { started } from '../recorder.js';

it('closes only the state that was left', () => {
  const { fsm } = started();
  cooldown(fsm, ['a', 'c'], 2);

  fsm.go('b');

  expect([fsm.can('a'), fsm.can('c')]).toEqual([false, true]);
});

it('counts the cooldown of each state from its own exit', () => {
  const { fsm } = started();
  cooldown(fsm, ['a', 'b'], 3);

  fsm.go('b');
  fsm.update(1);
  fsm.go('c');
  fsm.update(1);

  expect([cooldownLeft(fsm, 'a'), cooldownLeft(fsm, 'b')]).toEqual([1, 2]);
});

it('begins afresh when a state that was entered again is left', () => {
  const { fsm } = started();
  cooldown(fsm, 'a', 3);
  fsm.reenter('a');
  fsm.update(1);

  fsm.go('b');

  expect(cooldownLeft(fsm, 'a')).toBe(3);
});

it('ends a cooldown that is running when the machine is cleared', () => {
  const { fsm } = started();
  cooldown(fsm, 'a', 3);
  fsm.go('b');

  fsm.clear();

  expect(cooldownLeft(fsm, 'a')).toBe(0);
});
