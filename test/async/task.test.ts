import { getEventListeners } from 'node:events';
import { createFSM, defineFSM } from 'enum-fsm';
import { onTransition, precondition, task } from 'enum-fsm/async';
import { check, describe as describeMachine, explain, toMermaid, trace } from 'enum-fsm/inspect';
import { activePaths, nest } from 'enum-fsm/nest';
import { hydrate, restore, save } from 'enum-fsm/save';
import { pop, push, unwind } from 'enum-fsm/stack';
import { describe, expect, it, vi } from 'vitest';
import { KINDS } from '../kinds.js';
import { expectMisuse, fails, flush, gate, unhandledDuring, visits } from '../recorder.js';

/** A machine whose task in `loading` is running. */
function loading(endings = { done: 'ready', failed: 'failed' }, options = {}) {
  const errors = [];
  const fsm = createFSM({
    initial: 'loading',
    onError: ({ message }) => errors.push(message),
    ...options,
  });
  const work = gate();
  task(fsm, 'loading', work.hook, endings);
  const { entries } = trace(fsm);
  fsm.start();
  return { fsm, work, errors, entries, finish: (result) => (work.resolve(result), flush()) };
}

it.each(KINDS)('hands its result to done, with $kind', async ({ Idle, Jump, Fall, options }) => {
  const fsm = createFSM({ initial: Jump, context: 'context', ...options });
  const work = vi.fn(async ({ data }) => data * 2);
  task(fsm, Fall, work, { done: Idle });

  fsm.go(Fall, 21);
  await fsm.settled();

  const [[scope]] = work.mock.calls;
  expect(fsm.dataIn(Idle)).toBe(42);
  expect(scope).toEqual({
    machine: fsm,
    context: 'context',
    state: Fall,
    data: 21,
    from: Jump,
    signal: scope.signal,
  });
});

describe('the signal', () => {
  it('stays open for what is handed on', async () => {
    const { fsm, work, finish } = loading();

    await finish();
    fsm.go('other');

    expect(work.scope.signal.aborted).toBe(false);
  });

  it.each([
    ['a change, even to done', ({ fsm }) => fsm.go('ready')],
    ['a stop', ({ fsm }) => fsm.stop()],
    ['a restore', ({ fsm }) => restore(fsm, save(fsm))],
    ['a failure', ({ work }) => work.fail(new Error())],
    [
      'an unwind before the result was taken',
      async ({ fsm, finish }) => (push(fsm, 'menu'), await finish(), unwind(fsm)),
    ],
  ])('aborts at %s', async (_, end) => {
    const running = loading();

    await end(running);

    expect(running.work.scope.signal.aborted).toBe(true);
  });

  it('aborts if done resumes a paused state, which keeps its own data', async () => {
    const { fsm, work, finish } = loading(undefined, { initial: 'ready' });
    push(fsm, 'loading');

    await finish(7);

    expect(fsm.toJSON()).toMatchObject({ state: 'ready', data: undefined });
    expect(work.scope.signal.aborted).toBe(true);
  });

  describe.each(['a root', 'a child'])('of %s whose result waits for an async exit', (place) => {
    async function leaving() {
      const [work, exit] = [gate(), gate()];
      const fsm = createFSM({ initial: 'loading' }).on('loading', { exit: exit.hook });
      task(fsm, 'loading', work.hook, { done: 'ready' });
      const root = place === 'a root' ? fsm : createFSM({ initial: 'level' }).on('menu', {});
      if (root !== fsm) nest(root, 'level', fsm);
      const unstarted = save(root);
      root.start();
      work.resolve(7);
      await flush();
      return { root, fsm, exit, unstarted, signal: work.scope.signal };
    }

    it('stays open on arrival, and at a later stop', async () => {
      const { root, fsm, exit, signal } = await leaving();

      exit.resolve();
      await flush();
      const data = fsm.dataIn('ready');
      root.stop();

      expect([data, signal.aborted]).toEqual([7, false]);
    });

    it.each([
      ['a stop', ({ root }) => root.stop()],
      ['a reset', ({ root }) => root.reset()],
      ['a restore', ({ root, unstarted }) => restore(root, unstarted)],
    ])('aborts if %s cuts the exit short', async (_, cutShort) => {
      const held = await leaving();
      expect(held.signal.aborted).toBe(false);

      cutShort(held);

      expect(held.signal.aborted).toBe(true);
    });
  });
});

it('drops a late result, and with failed a late error', async () => {
  const [first, second] = [loading(), loading()];
  for (const { fsm } of [first, second]) fsm.go('other');

  await first.finish();
  await second.work.fail(new Error('late'));

  expect([first.fsm.state, second.fsm.state, second.errors]).toEqual(['other', 'other', []]);
});

it('waits with its result while its state is paused', async () => {
  const { fsm, work, finish } = loading();
  push(fsm, 'menu');
  await finish(7);
  expect(fsm.state).toBe('menu');

  pop(fsm);

  expect([fsm.dataIn('ready'), work.scope.signal.aborted]).toEqual([7, false]);
});

describe('an error of the work', () => {
  it.each([
    ['failed', undefined],
    [{ to: 'failed', data: ({ message }) => message }, 'offline'],
  ])('leads to %j, and is in the trace', async (failed, data) => {
    const { fsm, work, errors, entries } = loading({ done: 'ready', failed });

    await work.fail(new Error('offline'));

    expect([fsm.state, fsm.dataIn('failed'), errors]).toEqual(['failed', data, []]);
    expect(entries.at(-1)).toMatchObject({ cause: 'task', label: 'failed', reason: 'offline' });
  });

  it("is reported if failed's data cannot be made of it", async () => {
    const { fsm, work, errors } = loading({
      done: 'ready',
      failed: { to: 'failed', data: fails('no data') },
    });

    await work.fail(new Error('offline'));

    expect([fsm.state, errors]).toEqual(['loading', ['no data', 'offline']]);
  });

  it('is reported if the edge to failed has a precondition', async () => {
    const { fsm, work, errors } = loading();
    precondition(fsm, 'loading', 'failed', () => true);

    await work.fail(new Error('offline'));

    expect(errors).toEqual([expect.stringContaining('attempt'), 'offline']);
  });

  it('leads to failed if it is thrown at once', () => {
    const fsm = createFSM({ initial: 'a' });
    task(fsm, 'a', fails('boom'), { done: 'b', failed: 'c' });

    expect(fsm.start().state).toBe('c');
  });

  it("is an enter hook's without failed", async () => {
    const { fsm, work, errors } = loading({ done: 'ready' });

    await work.fail(new Error('offline'));

    expect([fsm.state, errors]).toEqual(['loading', ['offline']]);
  });
});

describe("an error of the next state's hooks", () => {
  it('goes to onError, and not to failed', async () => {
    const { fsm, errors, finish } = loading();
    fsm.on('ready', fails('boom'));

    await finish();

    expect([fsm.state, errors]).toEqual(['ready', ['boom']]);
  });

  it('goes to settled(), or else is unhandled', async () => {
    const [awaited, alone] = [1, 2].map(() => loading(undefined, { onError: undefined }));
    for (const { fsm } of [awaited, alone]) fsm.on('ready', fails('boom'));
    const settled = awaited.fsm.settled().catch(({ message }) => message);

    const unhandled = await unhandledDuring(() => Promise.all([awaited.finish(), alone.finish()]));

    expect([await settled, unhandled.length]).toEqual(['boom', 1]);
  });
});

it('enters its own state again', async () => {
  const fsm = createFSM({ initial: 'a' });
  const work = vi.fn().mockRejectedValueOnce(new Error()).mockResolvedValue(1);
  task(fsm, 'a', work, { done: 'b', failed: 'a' });

  await fsm.start().settled();

  expect([fsm.state, work.mock.calls.length]).toEqual(['b', 2]);
});

it('gives the reason if its target is closed by then', async () => {
  const { fsm, errors, finish } = loading();
  fsm.disable('ready');

  await finish();

  expect(errors).toEqual([
    'fsm: the task of "loading" is done, but cannot go to "ready": "ready" is disabled.',
  ]);
});

it.each([
  [new Error('offline'), 'has failed (offline)'],
  [7, 'has failed (the task threw 7)'],
])('quotes the failure %s if failed is closed by then', async (error, words) => {
  const { fsm, work, errors } = loading();
  fsm.disable('failed');

  await work.fail(error);

  expect(errors).toEqual([expect.stringContaining(words)]);
});

it('reports only the precondition if done has one', async () => {
  const { fsm, errors, finish } = loading();
  precondition(fsm, 'loading', 'ready', () => true);

  await finish();

  expect(errors).toEqual([expect.stringContaining('attempt')]);
});

it('enters its own state again with its result', async () => {
  const fsm = createFSM({ initial: 'page' });
  task(fsm, 'page', ({ data = 0 }) => (data < 2 ? data + 1 : new Promise(() => {})), {
    done: 'page',
  });

  fsm.start();
  await flush();

  expect(fsm.dataIn('page')).toBe(2);
});

it("gives way to a go that failed's data makes", async () => {
  const fsm = createFSM({ initial: 'loading' });
  const all = visits(fsm);
  task(fsm, 'loading', fails('offline'), {
    done: 'ready',
    failed: { to: 'failed', data: () => all[0].go('home') },
  });

  await fsm.start().settled();

  expect([fsm.previous, fsm.state]).toEqual(['loading', 'home']);
});

it('shows its edges', () => {
  const { fsm } = loading();

  expect(describeMachine(fsm).edges.map(({ to, cause, label }) => [to, cause, label])).toEqual([
    ['ready', 'task', 'done'],
    ['failed', 'task', 'failed'],
  ]);
  expect(toMermaid(fsm)).toMatch(/: task done\n.*: task failed/);
  expect([explain(fsm, 'ready'), explain(fsm, 'failed')].join()).toMatch(
    /when its task is done.*if its task fails/s,
  );
  expect(check(fsm).findings.map(({ kind }) => kind)).toEqual(['dead-end', 'dead-end']);
  fsm.allow({ loading: ['ready'], ready: ['failed'], failed: ['loading'] });
  expect(check(fsm).findings).toMatchObject([
    { kind: 'dead-rule', message: expect.stringContaining('(task failed)') },
  ]);
});

it('runs again after a restore, also in a child, but not after hydrate', async () => {
  const work = vi.fn().mockReturnValueOnce(gate().hook()).mockReturnValue('result');
  const child = defineFSM({ initial: 'loading' });
  const parent = defineFSM({ initial: 'a' });
  task(child, 'loading', work, { done: 'ready' });
  nest(parent, 'a', child);
  const [copy, row] = [parent.spawn(), parent.spawn()];

  restore(copy, save(parent.spawn().start()));
  hydrate(row, { state: 'a' });
  await flush();

  expect([activePaths(copy), activePaths(row)]).toEqual([[['a', 'ready']], [['a', 'loading']]]);
});

it('refuses bad arguments before it adds a state', () => {
  const fsm = createFSM();
  const work = () => 1;

  expectMisuse(() => task(fsm, 'a', 1, { done: 'b' }), 'invalid-hook', 'the work of task() is 1');
  expectMisuse(() => task(fsm, 'a', work), 'unknown-state', 'undefined');
  expectMisuse(() => task(fsm, '*', work, { done: 'b' }), 'unknown-state', '"*"');
  expectMisuse(
    () => task(fsm, 'a', work, { done: 'b', failed: { to: 'c', data: 1 } }),
    'invalid-hook',
    'is 1',
  );
  expect(fsm.states).toEqual([]);
});

it("gives a hook on an edge the destination's payload", async () => {
  const { fsm, finish } = loading();
  let seen;
  onTransition(fsm, 'loading', 'ready', ({ toData }) => void (seen = toData));

  await finish(7);

  expect(seen).toBe(7);
});

it('puts no listener on the signal of its visit, of which Node would warn', () => {
  const fsm = createFSM({ initial: 'a' });
  const signals = [];
  const work = ({ signal }) => (signals.push(signal), gate().hook());
  for (let count = 0; count < 12; count++) task(fsm, 'a', work, { done: 'b' });
  let listeners;
  fsm.on('a', ({ signal }) => void (listeners = getEventListeners(signal, 'abort').length));

  fsm.go('c');

  expect([listeners, signals.filter(({ aborted }) => aborted).length]).toEqual([0, 12]);
});

it("gives the data of failed the task's scope after the error", async () => {
  const fsm = createFSM();
  const data = ({ message }, scope) => `${message} ${scope.data}`;
  task(fsm, 'a', fails('boom'), { done: 'b', failed: { to: 'c', data } });

  await fsm.start('a', 7).settled();

  expect(fsm.dataIn('c')).toBe('boom 7');
});
