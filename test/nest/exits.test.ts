import { createFSM, defineFSM } from 'enum-fsm';
import { activePaths, childOf, nest } from 'enum-fsm/nest';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse } from '../recorder.js';

function family(options = {}) {
  const fsm = createFSM({ initial: 'a' });
  const child = defineFSM({ initial: 'x' });
  nest(fsm, 'a', child, options);
  return { fsm, child };
}

describe('exits', () => {
  it('need no tick after clear() on the child', () => {
    const fsm = createFSM({ initial: 'a' });
    const child = createFSM({ initial: 'x' });
    nest(fsm, 'a', child, { exits: { out: 'b' } });
    fsm.start();

    child.clear();
    child.go('out');

    expect(fsm.state).toBe('b');
  });

  it('ignore a key whose value is undefined', () => {
    const fsm = createFSM({ initial: 'a' });
    nest(fsm, 'a', defineFSM({ initial: 'x' }), { exits: { x: undefined } });

    fsm.update();

    expect(activePaths(fsm)).toEqual([['a', 'x']]);
  });
});

it('adds no state to a parent when an exit leads to one that cannot be', () => {
  const parent = createFSM({ initial: 'a' });
  const child = defineFSM({ initial: 'x' });

  expectMisuse(() => nest(parent, 'b', child, { exits: { x: {} } }), 'unknown-state', 'an object');

  expect(parent.states).toEqual(['a']);
});

describe('the keys of exits', () => {
  it('are strings, even if they look like numbers, where all the states are', () => {
    const fsm = createFSM({ initial: 'a' });
    const child = createFSM({ initial: 'x' });
    nest(fsm, 'a', child, { exits: { 7: 'b' } });
    fsm.start();

    child.go('7');

    expect(fsm.state).toBe('b');
  });
});

describe('an exit to the state that the child is in', () => {
  it('enters that state again', () => {
    const { fsm, child } = family({ exits: { done: 'a' } });
    const enter = vi.fn();
    fsm.on('a', { enter }).start();

    childOf(fsm, child).go('done');

    expect(enter).toHaveBeenCalledTimes(2);
    expect(activePaths(fsm)).toEqual([['a', 'x']]);
  });
});
