import { createFSM, defineFSM } from 'enum-fsm';
import { rules } from 'enum-fsm/rules';
import { cooldown, cooldownLeft } from 'enum-fsm/timing';
import { describe, expect, it } from 'vitest';
import { expectMisuse, fails, started, ticks } from '../recorder.js';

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

it('begins only when a state that was entered again is left', () => {
  const { fsm } = started();
  cooldown(fsm, 'a', 3);
  expect([fsm.reenter('a'), fsm.reenter('a')]).toEqual([true, true]);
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

it.each([1e9, 1e17])('is exact to the tick in a machine of the age %d', (age) => {
  const { fsm } = started();
  cooldown(fsm, 'a', 0.5);
  cooldown(fsm, 'b', 2 * age);
  for (const state of ['b', 'c']) fsm.go(state);
  fsm.update(age);
  for (const state of ['a', 'c']) fsm.go(state);

  const answers = [29, 1].map((count) => (ticks(fsm, count, 1 / 60), fsm.can('a')));

  expect(answers).toEqual([false, true]);
});

it('counts each of a crowd of cooldowns', () => {
  const states = Array.from({ length: 200 }, (_, index) => index);
  const fsm = createFSM({ initial: 0, states });
  cooldown(fsm, states, 150);

  states.forEach((state) => (fsm.go(state), fsm.update()));

  expect([49, 50, 51, 198].map((state) => cooldownLeft(fsm, state))).toEqual([0, 1, 2, 149]);
});

it('counts the tick at whose start a when rule has left the state', () => {
  const { fsm } = started();
  cooldown(fsm, 'a', 3);
  rules(fsm).when('a', () => true, 'b');

  fsm.update(1);

  expect(cooldownLeft(fsm, 'a')).toBe(2);
});

it('takes its duration from a function of the departure', () => {
  const fsm = createFSM().start('a', { charge: 3 });
  cooldown(fsm, 'a', ({ data, time, to }) => data.charge + time + to.length);
  fsm.update(2);

  fsm.go('bb');

  expect(cooldownLeft(fsm, 'a')).toBe(7);
});

it.each([
  [fails('boom'), 'boom'],
  [() => -1, 'the cooldown of "a" is -1'],
])('reports a duration that fails, and leaves the state open', (duration, message) => {
  const { fsm } = started();
  cooldown(fsm, 'a', duration);

  expect(() => fsm.go('b')).toThrow(message);
  expect([fsm.state, fsm.can('a')]).toEqual(['b', true]);
});
