import { getEventListeners } from 'node:events';
import { createFSM } from 'enum-fsm';
import { reached } from 'enum-fsm/async';
import { jump, nest, stateOf } from 'enum-fsm/nest';
import { hydrate, restore, save } from 'enum-fsm/save';
import { pop, push } from 'enum-fsm/stack';
import { describe, expect, it } from 'vitest';
import { expectMisuse, flush, gate, recorded, started } from '../recorder.js';
import { watch } from './support.js';

const ABORTED = { name: 'AbortError' };

describe('resolves', () => {
  it('with the first of the states and its payload, even in passing', async () => {
    const { fsm } = started();
    fsm.on('b', ({ go }) => go('c', 2));
    const promise = reached(fsm, ['c', 'b']);

    fsm.go('b', 1);

    expect(await promise).toEqual({ state: 'b', data: 1 });
  });

  it('at once if the machine is there, as is() has it', async () => {
    const asleep = recorded().fsm;
    const stopped = started().fsm;
    stopped.stop();

    expect(await reached(started().fsm, 'a')).toEqual({ state: 'a' });
    expect(await reached(stopped, 'a')).toEqual({ state: 'a' });
    expect(await reached(asleep, 'a')).toEqual({ state: 'a' });
    expect(asleep.running).toBe(false);
  });

  it('only at the end of an async exit', async () => {
    const { fsm } = started();
    const exit = gate();
    fsm.on('a', { exit: exit.hook }).go('b');

    const status = watch(reached(fsm, 'b'));
    await flush();

    expect(status).toEqual({});
    await exit.open();
    expect(status.value).toEqual({ state: 'b' });
  });

  it('for a paused state when it resumes', async () => {
    const { fsm } = started();
    push(fsm, 'menu');
    const status = watch(reached(fsm, 'a'));
    await flush();
    expect(status).toEqual({});

    pop(fsm);
    await flush();

    expect(status.value).toEqual({ state: 'a' });
  });

  it('after a silent restore', async () => {
    const { fsm } = started();
    const promise = reached(fsm, 'b');

    restore(fsm, save(recorded().fsm.start('b', 1)), { silent: true });

    expect(await promise).toEqual({ state: 'b', data: 1 });
  });

  it('after hydrate, which is no reset', async () => {
    const { fsm } = recorded();
    const promise = reached(fsm, 'b');

    hydrate(fsm, { state: 'b', data: 1 });

    expect(await promise).toEqual({ state: 'b', data: 1 });
  });
});

describe('rejects', () => {
  it.each([
    { when: 'it stops', make: started, end: (fsm) => fsm.stop() },
    { when: 'it is reset', make: started, end: (fsm) => fsm.reset() },
    { when: 'it is reset before it has started', make: recorded, end: (fsm) => fsm.reset() },
    { when: 'it stops before it has started', make: recorded, end: (fsm) => fsm.stop() },
  ])('with an AbortError when $when', async ({ make, end }) => {
    const { fsm } = make();
    const promise = reached(fsm, ['b', 'c']);

    end(fsm);

    await expect(promise).rejects.toMatchObject({
      ...ABORTED,
      message: 'The machine stopped before it reached "b" or "c".',
    });
  });

  it('at once if the machine has stopped elsewhere', async () => {
    const { fsm } = started();
    fsm.stop();

    await expect(reached(fsm, 'b')).rejects.toMatchObject(ABORTED);
  });

  it("with the signal's reason, also if that has aborted already", async () => {
    const { fsm } = started();
    const controller = new AbortController();
    const promise = reached(fsm, 'b', controller);

    controller.abort('bored');

    await expect(promise).rejects.toBe('bored');
    await expect(reached(fsm, 'a', controller)).rejects.toBe('bored');
  });
});

describe('on a child', () => {
  function tree() {
    const { fsm } = started();
    const child = createFSM({ initial: 'x' });
    nest(fsm, 'b', child);
    return { fsm, child };
  }

  it('waits for its parent to start it', async () => {
    const { fsm, child } = tree();
    const initial = watch(reached(child, 'x'));
    const target = watch(reached(child, 'y'));

    fsm.go('c');
    jump(fsm, stateOf(child, 'y'), 1);
    await flush();

    expect(initial).toEqual({});
    expect(target.value).toEqual({ state: 'y', data: 1 });
  });

  it('rejects when its parent leaves', async () => {
    const { fsm, child } = tree();
    fsm.go('b');
    const promise = reached(child, 'y');

    fsm.go('a');

    await expect(promise).rejects.toMatchObject(ABORTED);
  });

  it('rejects when the tree stops before the child has started', async () => {
    const { fsm, child } = tree();
    const promise = reached(child, 'y');

    fsm.stop();

    await expect(promise).rejects.toMatchObject(ABORTED);
  });
});

it('lets go of its signal once it has settled', async () => {
  const { fsm } = started();
  const { signal } = new AbortController();
  const promise = reached(fsm, 'b', { signal });
  expect(getEventListeners(signal, 'abort')).toHaveLength(1);

  fsm.go('b');
  await promise;

  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

it('throws at once for a bad argument', () => {
  const fsm = createFSM({ initial: 'a', states: ['a', 'b'] });

  expectMisuse(() => reached(fsm, ['b', 'c']), 'unknown-state', '"c"');
  expectMisuse(() => reached(fsm, []), 'invalid-argument', 'at least one');
  expectMisuse(() => reached(fsm, 'b', { signal: 5 }), 'invalid-argument', 'AbortSignal');
});
