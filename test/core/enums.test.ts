import { createFSM } from 'enum-fsm';
import { bind } from 'enum-fsm/bind';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse } from '../recorder.js';

describe('an enum with an alias', () => {
  enum State {
    Idle,
    Jump,
    Fall,
    // eslint-disable-next-line @typescript-eslint/prefer-literal-enum-member -- The alias is what is tested.
    FirstAir = Jump,
  }
  const machine = () => createFSM({ states: State, initial: State.Idle });

  it('calls the state by its first name', () => {
    expectMisuse(() => machine().go(9), 'unknown-state', 'Its states are Idle, Jump, Fall.');
  });

  it.each(['Jump', 'FirstAir'])('lets a table and bind use the name %s', (name) => {
    const [fsm, enter] = [machine(), vi.fn()];
    loadChart(fsm, parseTable(`[Idle]\n1 > ${name}`));
    bind(fsm, { [`${name}_enter`]: enter });

    fsm.update();

    expect([fsm.state, enter.mock.calls.length]).toEqual([State.Jump, 1]);
  });
});

it('takes the helpers of an enum that is merged with a namespace for no states', () => {
  const states = { 0: 'Idle', 1: 'Run', Idle: 0, Run: 1, isMoving: (state) => state === 1 };

  expect(createFSM({ states }).states).toEqual([0, 1]);
});
