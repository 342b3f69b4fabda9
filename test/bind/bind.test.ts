import { createFSM, defineFSM } from 'enum-fsm';
import { bind } from 'enum-fsm/bind';
import { expect, it } from 'vitest';
import { expectMisuse, recorder } from '../recorder.js';

it('binds own and inherited methods once, keeps this, and unbinds only those', () => {
  const { calls, log, say } = recorder();
  class Base {
    name = 'hero';
    idle_enter() {
      calls.push('overridden');
    }
    idle_exit() {
      calls.push(`${this.name} leaves`);
    }
    get run_exit() {
      throw new Error('A getter was read.');
    }
  }
  class Hero extends Base {
    idle_enter() {
      calls.push('rests');
    }
    Idle_Update({ dt }) {
      calls.push(dt);
    }
    wall_slide_enter = say('slides');
    last_update = 5;
  }
  const fsm = createFSM({ initial: 'idle' }).on('idle', say('own'));
  const unbind = bind(fsm, new Hero());
  fsm.update(2);
  fsm.go('wall_slide');
  unbind();
  fsm.go('idle');
  expect([log(), fsm.states]).toEqual([
    'own rests 2 hero leaves slides own',
    ['idle', 'wall_slide'],
  ]);
});

it('knows numeric and string enums by their names', () => {
  enum Numeric {
    Idle,
    Run,
  }
  enum Text {
    Idle = 'IDLE_STATE',
  }
  const { log, say } = recorder();
  for (const states of [Numeric, Text, { Idle: 4 }]) {
    const definition = defineFSM({ states, initial: states.Idle });
    bind(definition, { Idle_enter: say(states.Idle) });
    definition.spawn().start();
  }
  expect(log()).toBe('0 IDLE_STATE 4');
});

it.each([
  ['idle', 'WallSlide', 'wallSlide'],
  ['Idle', 'wallSlide', 'WallSlide'],
  ['IDLE', 'Run', 'RUN'],
  [undefined, 'Run', 'Run'],
])('beside %s, takes the unknown %s to be %s', (initial, name, state) => {
  const fsm = createFSM({ initial });
  bind(fsm, { [`${name}_Enter`]() {} });
  expect(fsm.states.at(-1)).toBe(state);
});

it('refuses a method that names no state, or two, and binds nothing', () => {
  const { log, say } = recorder();
  const fsm = createFSM({ states: ['idle', 'ab', 'AB'], initial: 'idle' });
  expectMisuse(
    () => bind(fsm, { idle_enter: say('bound'), idel_exit() {} }),
    'unknown-state',
    /"idel_exit".*idle, ab, AB/,
  );
  expectMisuse(() => bind(fsm, { Ab_exit() {} }), 'unknown-state', '"ab" or "AB"');
  expectMisuse(
    () => bind(createFSM({ initial: 0 }), { Idle_enter() {} }),
    'unknown-state',
    '"states"',
  );
  fsm.start();
  expect(log()).toBe('');
});
