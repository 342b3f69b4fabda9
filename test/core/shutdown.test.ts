import { createFSM } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { restore, save } from 'enum-fsm/save';
import { push } from 'enum-fsm/stack';
import { describe, expect, it } from 'vitest';
import { flush, gate, watchSettled } from '../recorder.js';

const machine = () => createFSM({ initial: 'a' });
const withChild = (fsm, exit) => nest(fsm, 'a', machine().on('a', { exit }));

describe.each([
  ['that it begins', (fsm, exit) => fsm.on('a', { exit }).start()],
  ['that it cuts short', (fsm, exit) => fsm.on('a', { exit }).go('b')],
  ['of a child', (fsm, exit) => (withChild(fsm, exit), fsm.start())],
  ['of a paused child', (fsm, exit) => (withChild(fsm, exit), push(fsm, 'menu'))],
])('after a stop, an async exit %s', (_, setUp) => {
  function stopped() {
    const [fsm, exit] = [machine(), gate()];
    setUp(fsm, exit.hook);
    fsm.stop();
    return { fsm, exit };
  }

  it('is aborted, and settled() waits for it', async () => {
    const { fsm, exit } = stopped();
    const status = watchSettled(fsm);
    await flush();
    expect([exit.scope.signal.aborted, status.done]).toEqual([true, false]);

    await exit.open();

    expect(status.done).toBe(true);
  });

  it('gives settled() its error', async () => {
    const { fsm, exit } = stopped();
    const settled = fsm.settled();

    exit.reject(new Error('boom'));

    await expect(settled).rejects.toThrow('boom');
  });

  it.each([
    ['a start and another stop', (fsm) => fsm.start('z').stop()],
    ['a reset', (fsm) => fsm.reset()],
    ['a reset and another stop', (fsm) => fsm.reset().stop()],
    ['a restore of a stopped machine', (fsm) => restore(fsm, save(fsm))],
  ])('is not waited for after %s', async (_, moveOn) => {
    const { fsm } = stopped();

    moveOn(fsm);
    const status = watchSettled(fsm);
    await flush();

    expect(status.done).toBe(true);
  });
});
