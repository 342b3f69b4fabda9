import { onTreeChange } from 'enum-fsm/nest';
import { toStore } from 'enum-fsm/store';
import { describe, expect, it, vi } from 'vitest';
import { gate, started, unhandledDuring } from '../recorder.js';
import { watch } from './support.js';

const boom = new Error('boom');

describe.each(
  Object.entries({
    onChange: (fsm, listener) => fsm.onChange(listener),
    onTreeChange,
    'a store': (fsm, listener) =>
      toStore(fsm).subscribe(({ state }) => state === 'b' && listener()),
  }),
)('the rejection of an async listener of %s', (_, subscribe) => {
  function listening(options) {
    const { fsm } = started(options);
    const listener = gate();
    subscribe(fsm, listener.hook);
    return { fsm, listener };
  }

  it('goes to onError', async () => {
    const onError = vi.fn();
    const { fsm, listener } = listening({ onError });
    fsm.go('b');

    await listener.fail(boom);

    expect(onError).toHaveBeenCalledExactlyOnceWith(boom, fsm);
  });

  it('goes else to those who await settled()', async () => {
    const { fsm, listener } = listening();
    fsm.on('b', gate().hook).go('b');
    const status = watch(fsm.settled());

    await listener.fail(boom);

    expect(status.error).toBe(boom);
  });

  it('is else unhandled, and settled() does not wait for it', async () => {
    const { fsm, listener } = listening();
    fsm.go('b');
    await fsm.settled();

    expect(await unhandledDuring(() => listener.fail(boom))).toEqual([boom]);
  });
});
