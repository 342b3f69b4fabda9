import { inspect } from 'node:util';
import { createFSM } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { describe, expect, it } from 'vitest';
import { KINDS } from '../kinds.js';
import { thrownBy, visits } from '../recorder.js';

describe.each(KINDS)('a machine of $kind', ({ kind, Idle, Jump, options }) => {
  function jumping() {
    const context = {};
    const fsm = (context.fsm = createFSM({ name: 'player', initial: Idle, context, ...options }));
    const all = visits(fsm);
    rules(fsm).after(Jump, 9, Idle);
    nest(fsm, Jump, createFSM({ initial: 'x' }));
    fsm.go(Jump, { height: 2 });
    fsm.update(0.5);
    return { fsm, visit: all.at(-1) };
  }
  const name = kind === 'a numeric enum' ? 'Jump' : String(Jump);

  it('has its state, data and time as JSON', () => {
    const json = JSON.parse(JSON.stringify(jumping().fsm));

    expect(json).toEqual({ state: Jump, data: { height: 2 }, time: 0.5, running: true });
  });

  it('prints its name and how it stands, without the context', () => {
    const expected = { name: 'player', state: name, data: { height: 2 }, time: 0.5, running: true };

    expect(inspect(jumping().fsm)).toBe(inspect(expected));
  });

  it('has visits that print likewise', () => {
    expect(inspect(jumping().visit)).toBe(inspect({ state: name, data: { height: 2 }, time: 0.5 }));
  });

  it.each(['fsm', 'visit'])('keeps a failed match of the %s short', (subject) => {
    const error = thrownBy(() => expect(jumping()[subject]).toMatchObject({ state: 'other' }));

    const shown = [error.message, inspect(error.actual, { depth: null })].join('\n');

    expect(shown.split('\n').length).toBeLessThan(20);
  });
});

it('has JSON before it has a state, and after a stop', () => {
  const fsm = createFSM();
  expect(fsm.toJSON()).toEqual({ state: undefined, data: undefined, time: 0, running: false });

  fsm.start('a', 1).stop();

  expect(fsm.toJSON()).toEqual({ state: 'a', data: 1, time: 0, running: false });
});

it('prints a machine whose data holds the machine', () => {
  const fsm = createFSM();

  expect(inspect(fsm.start('a', { fsm })).split('\n').length).toBeLessThan(20);
});

it('prints a machine that has no state yet', () => {
  expect(inspect(createFSM())).toContain('state: undefined');
});
