import { createFSM } from 'enum-fsm';
import { bind } from 'enum-fsm/bind';
import { delegate } from 'enum-fsm/delegate';
import { expect, it } from 'vitest';
import { expectMisuse, recorder, started } from '../recorder.js';

it("binds a delegate's methods in either case, with this and the arguments", () => {
  enum State {
    Dash,
  }
  const { calls } = recorder();
  class Hero {
    name = 'hero';
    Dash_draw(visit, pen) {
      calls.push(`${this.name} by ${pen}`);
    }
    Dash_Draw({ state }) {
      calls.push(State[state]);
    }
  }
  const fsm = createFSM({ states: State, initial: State.Dash }).start();
  const draw = delegate('draw');

  bind(fsm, new Hero(), [draw]);
  draw(fsm, 'pen');

  expect(calls).toEqual(['hero by pen', 'Dash']);
});

it('unbinds only what it bound', () => {
  const { fsm, log, say } = started();
  const draw = delegate('draw').on(fsm, 'a', say('own'));
  const unbind = bind(fsm, { a_draw: say('bound'), a_exit: say('bound') }, [draw]);

  unbind();
  draw(fsm);
  fsm.stop();

  expect(log()).toBe('own -a');
});

it('leaves alone the methods of a delegate that it is not given', () => {
  const { fsm, log, say } = started();
  const [draw, collide] = [delegate('draw'), delegate('collide')];
  bind(fsm, { a_draw: say('drawn'), a_collide: say('never') }, [draw, draw]);

  draw(fsm);
  collide(fsm);

  expect(log()).toBe('drawn');
});

it('prefers the longest ending', () => {
  const { fsm, log, say } = started({ states: ['a'] });
  const fixedUpdate = delegate('fixed_update');
  bind(fsm, { a_fixed_update: say('fixed') }, [fixedUpdate]);

  fsm.update();
  fixedUpdate(fsm);

  expect(log()).toBe('~a fixed');
});

it.each([
  ['unknown-state', '"typo_draw" names no state', [delegate('draw')]],
  ['invalid-argument', 'Use an array such as [draw]', delegate('draw')],
  ['invalid-argument', 'no list of delegates', ['draw']],
  ['invalid-argument', '"_update" could be for two hooks', [delegate('Update')]],
  ['invalid-argument', '"_draw" could be for two hooks', [delegate('draw'), delegate('draw')]],
])('binds nothing after %s: %s', (code, message, delegates) => {
  const { fsm, log, say } = started({ states: ['a'] });
  const methods = { a_update: say('bound'), typo_draw() {} };

  expectMisuse(() => bind(fsm, methods, delegates), code, message);
  fsm.update();

  expect(log()).toBe('~a');
});
