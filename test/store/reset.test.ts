import { createFSM } from 'enum-fsm';
import { toStore } from 'enum-fsm/store';
import { expect, it } from 'vitest';

it('keeps its last value when a machine without an initial state is reset', () => {
  const fsm = createFSM().start('a');
  const store = toStore(fsm);
  const before = store.get();

  fsm.reset();

  expect(store.get()).toBe(before);
});
