import { createHook } from 'node:async_hooks';
import { describe, expect, it } from 'vitest';
import { flush, gate, recorded, started, watchSettled } from '../recorder.js';

describe('an async enter', () => {
  it('runs beside the updates', async () => {
    const { fsm, log } = started();
    const [first, second] = [gate(), gate()];
    fsm.on('b', first.hook).on('b', second.hook).go('b');
    fsm.update();
    expect([fsm.state, log()]).toEqual(['b', '-a +b ~b']);
    await first.open();
    expect(first.scope.entering).toBe(true);
    await second.open();
    expect(first.scope.entering).toBe(false);
  });

  it('cannot move the machine from an earlier visit to the same state', async () => {
    const { fsm } = recorded();
    const pause = gate();
    const answers = [];
    fsm.on('a', async ({ go, from }) => {
      if (from) return;
      await pause.hook();
      answers.push(go('c'));
    });
    fsm.go('b');
    fsm.go('a');
    await pause.open();
    expect([answers, fsm.state]).toEqual([[false], 'a']);
  });

  it('may be any thenable, and no other result counts', async () => {
    const { fsm } = started();
    let finish, visit;
    fsm
      .on('b', (it) => ((visit = it), { then: (resolve) => (finish = resolve) }))
      .on('b', () => ({ then: 1 }))
      .go('b');
    await flush();
    expect(visit.entering).toBe(true);
    finish();
    await flush();
    expect(visit.entering).toBe(false);
  });
});

describe('an async exit', () => {
  it('keeps the state, names the destination and runs no update hooks', async () => {
    const { fsm, log, listen } = started();
    const exit = gate();
    listen(fsm);
    expect(fsm.on('a', { exit: exit.hook }).go('b')).toBe(true);
    fsm.update(5);
    expect([fsm.state, fsm.pending, fsm.time, fsm.running, log()]).toEqual([
      'a',
      'b',
      0,
      true,
      '-a',
    ]);
    expect([exit.scope.signal.aborted, fsm.can('a'), fsm.can('b')]).toEqual([false, true, false]);
    await exit.open();
    expect([fsm.state, fsm.pending, log()]).toEqual(['b', undefined, '+b a>b']);
  });

  it('delays the outcome and never alters it', async () => {
    const { fsm, log } = started();
    const exit = gate();
    fsm.on('a', { exit: exit.hook }).go('b');
    expect(fsm.go('a')).toBe(true);
    fsm.disable('b');
    await exit.open();
    expect(log()).toBe('-a +b -b +a');
  });

  it('keeps a request that was made before it began to wait', async () => {
    const { fsm, log } = started();
    const exit = gate();
    fsm.on('a', { exit: (it) => (fsm.go('c'), exit.hook(it)) }).go('b');
    fsm.go('d');
    expect(log()).toBe('-a');
    await exit.open();
    expect(log()).toBe('+b -b +c -c +d');
  });

  it('starts all its hooks at once, and waits for them all', async () => {
    const { fsm } = started();
    const [first, second] = [gate(), gate()];
    fsm.on('a', { exit: first.hook }).on('a', { exit: second.hook }).go('b');
    expect(second.scope.to).toBe('b');
    await second.open();
    expect(fsm.state).toBe('a');
    await first.open();
    expect(fsm.state).toBe('b');
  });

  it('is not ended by an enter hook that settles', async () => {
    const { fsm } = recorded();
    const [enter, exit] = [gate(), gate()];
    fsm.on('a', { enter: enter.hook, exit: exit.hook }).go('b');
    await enter.open();
    expect(fsm.pending).toBe('b');
  });

  it('does not count the requests of separate calls as a loop', async () => {
    const { fsm } = started();
    const exit = gate();
    fsm.on('a', { exit: exit.hook }).go('b');
    for (let frame = 0; frame < 10_050; frame++) fsm.go('c');
    await exit.open();
    expect(fsm.state).toBe('c');
  });

  it('is cut short by stop, which drops the waiting requests', async () => {
    const { fsm, log, listen } = started();
    const exit = gate();
    listen(fsm);
    fsm.on('a', { exit: exit.hook }).go('b');
    fsm.start('x');
    fsm.go('c');
    fsm.stop();
    expect([exit.scope.signal.aborted, fsm.state, fsm.pending, fsm.running]).toEqual([
      true,
      'a',
      undefined,
      false,
    ]);
    fsm.start('d');
    await exit.open();
    expect(log()).toBe('-a a> +d >d');
  });

  it('is cut short by a stop from its own hook, and keeps what was asked after that', () => {
    const { fsm, log } = started();
    fsm
      .on('a', { exit: (it) => (fsm.go('x'), fsm.stop(), fsm.start('c'), gate().hook(it)) })
      .go('b');
    expect(log()).toBe('-a +c');
  });
});

describe('settled', () => {
  it('resolves at once when nothing runs', async () => {
    const { fsm, log } = recorded();
    await fsm.settled();
    expect(log()).toBe('');
  });

  it('is no request, so any number of calls in one hook are no loop', async () => {
    const { fsm } = started();
    const promises = [];
    fsm.on('b', {
      enter: () => promises.push(...Array.from({ length: 10_001 }, () => fsm.settled())),
    });

    fsm.go('b');

    expect(await Promise.all(promises)).toHaveLength(10_001);
  });

  it('waits, when it is called in a hook, for what that step goes on to start', async () => {
    const { fsm } = started();
    const enter = gate();
    let status;
    fsm.on('a', { exit: () => void (status = watchSettled(fsm)) }).on('b', { enter: enter.hook });

    fsm.go('b');
    await flush();
    const wasDoneEarly = status.done;
    await enter.open();

    expect({ wasDoneEarly, isDone: status.done }).toEqual({ wasDoneEarly: false, isDone: true });
  });

  it('waits for the exit, and then for the enter that follows', async () => {
    const { fsm } = started();
    const [exit, enter] = [gate(), gate()];
    fsm.on('a', { exit: exit.hook }).on('b', enter.hook).go('b');
    const status = watchSettled(fsm);
    await exit.open();
    fsm.update();
    await flush();
    expect(status.done).toBe(false);
    await enter.open();
    expect(status.done).toBe(true);
  });

  it.each(['go', 'stop'])('does not wait for a visit that %s has ended', async (method) => {
    const { fsm } = started();
    fsm.on('b', gate().hook).go('b');
    const status = watchSettled(fsm);
    fsm[method]('c');
    await flush();
    expect(status.done).toBe(true);
  });

  it('can be asked from a hook', async () => {
    const { fsm } = started();
    const enter = gate();
    let status;
    fsm
      .on('a', { exit: () => void (status = watchSettled(fsm)) })
      .on('b', enter.hook)
      .go('b');
    await flush();
    expect(status.done).toBe(false);
    await enter.open();
    expect(status.done).toBe(true);
  });
});

it('makes no promise when no hook is async', () => {
  const { fsm, listen, log } = recorded();
  let promises = 0;
  const spy = createHook({ init: (_, type) => void (type === 'PROMISE' && promises++) }).enable();
  listen(fsm);
  fsm.on('b', ({ go }) => go('c')).go('b');
  fsm.update();
  fsm.stop();
  const whileSync = promises;
  fsm.on('a', async () => {}).start();
  spy.disable();
  expect([whileSync, promises > 0]).toEqual([0, true]);
  expect(log()).toContain('~c');
});
