import { createFSM } from 'enum-fsm';
import { bind } from 'enum-fsm/bind';
import { expect, it, vi } from 'vitest';
import { expectMisuse } from '../recorder.js';

const enum State {
  Idle,
  Run,
}
const REMEDY = /"Idle_Update".*are numbers.*\{ Idle: State\.Idle \}/;

it.each([
  { call: 'start', use: (fsm) => fsm.start(State.Idle) },
  { call: 'on', use: (fsm) => fsm.on(State.Run, {}) },
])('refuses the first numeric state, in $call, after names were bound', ({ use }) => {
  const fsm = createFSM();
  bind(fsm, { Idle_Update() {} });
  bind(fsm, { Run_Update() {} });

  expectMisuse(() => use(fsm), 'unknown-state', REMEDY);
  expect(fsm.states).toEqual(['Idle', 'Run']);
});

it.each([{ initial: State.Idle }, { states: [State.Idle, State.Run] }])(
  'refuses a name at once, given %j',
  (options) => {
    const fsm = createFSM(options);

    expectMisuse(() => bind(fsm, { Idle_Update() {} }), 'unknown-state', REMEDY);
  },
);

it('binds a const enum whose members are named in "states"', () => {
  const fsm = createFSM({ states: { Idle: State.Idle, Run: State.Run } });
  const hooks = { Idle_Update: vi.fn() };
  bind(fsm, hooks);

  fsm.start(State.Idle).update(1);

  expect(hooks.Idle_Update).toHaveBeenCalledOnce();
});

it('accepts a number where the program itself uses strings too', () => {
  const fsm = createFSM();
  bind(fsm, { idle_update() {} });

  fsm.on('run', {}).on(7, {});

  expect(fsm.states).toEqual(['idle', 'run', 7]);
});

it('accepts a number once the names are unbound', () => {
  const fsm = createFSM();
  const unbind = bind(fsm, { Idle_Update() {} });

  unbind();
  fsm.start(State.Run);

  expect(fsm.state).toBe(State.Run);
});
