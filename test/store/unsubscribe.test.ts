import { toStore } from 'enum-fsm/store';
import { expect, it, vi } from 'vitest';
import { started } from '../recorder.js';

it('lets go of a subscriber of a deep store', () => {
  const { fsm } = started();
  const listener = vi.fn();
  const unsubscribe = toStore(fsm, { deep: true }).subscribe(listener);

  unsubscribe();
  fsm.go('b');

  expect(listener).toHaveBeenCalledOnce();
});

it('does not invalidate a subscriber that began with the new value', () => {
  const { fsm } = started();
  const store = toStore(fsm);
  const invalidate = vi.fn();
  store.subscribe(() => undefined);
  fsm.on('b', () => void store.subscribe(() => undefined, invalidate));

  fsm.go('b');

  expect(invalidate).not.toHaveBeenCalled();
});
