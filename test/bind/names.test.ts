import { createFSM } from 'enum-fsm';
import { bind } from 'enum-fsm/bind';
import { expect, it, vi } from 'vitest';
import { expectMisuse } from '../recorder.js';

it('finds a declared state in any letter case', () => {
  const fsm = createFSM({ states: ['wallSlide'], initial: 'wallSlide' });
  const hooks = { WALLSLIDE_enter: vi.fn() };

  bind(fsm, hooks);
  fsm.start();

  expect(hooks.WALLSLIDE_enter).toHaveBeenCalledOnce();
});

it('takes the exact name where two states differ only in case', () => {
  const fsm = createFSM({ states: ['ab', 'AB'], initial: 'ab' });
  const hooks = { AB_enter: vi.fn() };
  bind(fsm, hooks);

  fsm.start();
  expect(hooks.AB_enter).not.toHaveBeenCalled();
  fsm.go('AB');

  expect(hooks.AB_enter).toHaveBeenCalledOnce();
});

it("prefers a state's own name to an enum key that is spelled the same", () => {
  const fsm = createFSM({ states: { left: 'right', right: 'left' } });
  const hooks = { left_enter: vi.fn() };

  bind(fsm, hooks);
  fsm.start('left');

  expect(hooks.left_enter).toHaveBeenCalledOnce();
});

it('leaves a method alone whose whole name is an ending', () => {
  const fsm = createFSM({ initial: 'idle' });

  bind(fsm, { _update() {} });

  expect(fsm.states).toEqual(['idle']);
});

it.each([
  { known: ['idle', 'Fall'], name: 'Run' },
  { known: ['idle', 'Fall'], name: 'run' },
  { known: ['onAIR'], name: 'run' },
  { known: ['AIming'], name: 'Run' },
  { known: ['wallSlide'], name: 'run' },
  { known: ['_idle'], name: 'Run' },
  { known: ['idle', 7], name: 'run' },
])('keeps the spelling of $name beside $known', ({ known, name }) => {
  const fsm = createFSM().on(known, {});

  bind(fsm, { [`${name}_enter`]() {} });

  expect(fsm.states).toEqual([...known, name]);
});

it('lists the names of a numeric enum for a method that has none of them', () => {
  const fsm = createFSM({ states: { Idle: 0, Run: 1 } });

  expectMisuse(() => bind(fsm, { Rnu_enter() {} }), 'unknown-state', 'Idle, Run');
});

it('accepts a number after a method was bound to a string state that the program had named', () => {
  const fsm = createFSM({ initial: 'idle' });
  bind(fsm, { idle_enter() {} });

  fsm.on(7, {});

  expect(fsm.states).toEqual(['idle', 7]);
});
