import { delegate } from 'enum-fsm/delegate';
import { push } from 'enum-fsm/stack';
import { expect, it } from 'vitest';
import { expectMisuse, started } from '../recorder.js';

it('leaves paused states out unless it is asked to reach them', () => {
  const { fsm } = started();
  const drawn = [];
  const draw = delegate('draw').on(fsm, '*', ({ state }) => void drawn.push(state));
  push(fsm, 'menu');

  draw(fsm);

  expect(drawn).toEqual(['menu']);
});

it.each(['', 7, { paused: true }])('refuses the name %j', (name) => {
  expectMisuse(() => delegate(name), 'invalid-argument', 'name');
});
