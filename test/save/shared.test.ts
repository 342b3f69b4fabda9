import { createFSM } from 'enum-fsm';
import { activePaths, nest } from 'enum-fsm/nest';
import { restore, save } from 'enum-fsm/save';
import { expect, it } from 'vitest';
import { expectMisuse } from '../recorder.js';

it('keeps the history of an FSM for the one of its parent states that has it', () => {
  const [original, copy] = [0, 1].map(() => {
    const [fsm, child] = [createFSM({ initial: 'idle' }), createFSM({ initial: 'x' })];
    nest(fsm, 'a', child);
    nest(fsm, 'b', child, { history: true });
    return { fsm, child };
  });
  original.fsm.go('b');
  original.child.go('y', 7);
  original.fsm.go('idle');

  restore(copy.fsm, save(original.fsm));
  copy.fsm.go('b');

  expect(copy.child.dataIn('y')).toBe(7);
});

it('does not take over an FSM that runs in another tree', () => {
  const child = createFSM({ initial: 'x' });
  const [first, second] = [createFSM({ initial: 'a' }), createFSM({ initial: 'a' })];
  for (const parent of [first, second]) nest(parent, 'a', child);
  const snapshot = save(first.start());
  child.go('y');

  expectMisuse(() => restore(second, snapshot), 'invalid-snapshot', 'runs elsewhere');

  expect(activePaths(first)).toEqual([['a', 'y']]);
});
