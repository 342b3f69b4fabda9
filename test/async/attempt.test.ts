import { createFSM } from 'enum-fsm';
import { attempt, precondition } from 'enum-fsm/async';
import { trace } from 'enum-fsm/inspect';
import { rules } from 'enum-fsm/rules';
import { cooldown, wait } from 'enum-fsm/timing';
import { describe, expect, it, vi } from 'vitest';
import {
  expectMisuse,
  fails,
  flush,
  gate,
  recorded,
  started,
  unhandledDuring,
  visits,
} from '../recorder.js';
import { checked, slowCheck, watch } from './support.js';

describe('an attempt that succeeds', () => {
  it('changes the state at once if no check is async', async () => {
    const { fsm, log } = started();
    precondition(fsm, 'a', 'b', () => true);

    const promise = attempt(fsm, 'b', 7);

    expect(log()).toBe('-a +b');
    expect(fsm.dataIn('b')).toBe(7);
    expect(await promise).toEqual({ ok: true });
  });

  it('runs the checks one after another, while the machine lives on', async () => {
    const { fsm, check, log, say } = checked();
    const second = slowCheck();
    precondition(fsm, '*', 'b', () => {
      say('second')();
      return second.hook();
    });

    const promise = attempt(fsm, 'b');
    fsm.update();
    await check.answer(true);
    fsm.update();
    await second.answer(true);

    expect(log()).toBe('~a second ~a -a +b');
    expect(await promise).toEqual({ ok: true });
  });

  it('resolves only after an async exit and an async enter', async () => {
    const { fsm } = started();
    const [exit, enter] = [gate(), gate()];
    fsm.on('a', { exit: exit.hook }).on('b', { enter: enter.hook });

    const status = watch(attempt(fsm, 'b'));
    await flush();

    expect(status).toEqual({});
    await exit.open();
    expect([fsm.state, status]).toEqual(['b', {}]);
    await enter.open();
    expect(status.value).toEqual({ ok: true });
  });

  it('is ok although the machine only passes through', async () => {
    const { fsm } = started();
    fsm.on('b', ({ go }) => go('c'));

    expect(await attempt(fsm, 'b')).toEqual({ ok: true });
    expect(fsm.state).toBe('c');
  });

  it('consults no rules', async () => {
    const { fsm } = started();
    const guard = vi.fn(() => false);
    rules(fsm).when('a', guard, 'b').onEvent('a', 'b', 'c', { if: guard });

    await attempt(fsm, 'b');

    expect(fsm.state).toBe('b');
    expect(guard).not.toHaveBeenCalled();
  });

  it('takes its turn after the hook that made it', () => {
    const { fsm, log, say } = started();
    fsm.on('b', (visit) => void attempt(visit, 'c')).on('b', say('rest'));

    fsm.go('b');

    expect(log()).toBe('-a +b rest -b +c');
  });

  it("lets a check wait in the machine's time", async () => {
    const { fsm } = started();
    precondition(fsm, 'a', 'b', (visit) => wait(visit, 2).then(() => true));

    const promise = attempt(fsm, 'b');
    fsm.update(2);

    expect(await promise).toEqual({ ok: true });
  });

  it('starts a machine that is asleep, and checks the edge from its initial state', async () => {
    const { fsm, log } = recorded();
    precondition(fsm, 'a', 'b', ({ state }) => state === 'a');

    await attempt(fsm, 'b');

    expect(log()).toBe('+a -a +b');
  });

  it('is the start of a machine without an initial state', async () => {
    const fsm = createFSM().disable('c');

    expect(await attempt(fsm, 'c')).toMatchObject({ reason: 'closed' });
    expect(await attempt(fsm, 'b')).toEqual({ ok: true });
    expect(fsm).toMatchObject({ state: 'b', running: true });
  });
});

describe('a refused attempt', () => {
  it.each(
    Object.entries({
      'there is no edge from "a" to "b"': (fsm) => fsm.allow({ a: [], b: [] }),
      '"b" is disabled': (fsm) => fsm.disable('b'),
      'it is already in "b"': (fsm) => fsm.go('b'),
      'the machine has stopped': (fsm) => fsm.stop(),
      '"b" is cooling down, with 3 left': (fsm) => {
        cooldown(fsm, 'b', 3);
        fsm.go('b');
        fsm.go('a');
      },
    }),
  )('is closed, with no check run, if %s', async (message, close) => {
    const { fsm } = started();
    const check = vi.fn(() => true);
    close(fsm);
    precondition(fsm, '*', 'b', check);

    expect(await attempt(fsm, 'b')).toEqual({ ok: false, reason: 'closed', message });
    expect(check).not.toHaveBeenCalled();
  });

  it('is closed if the edge closes during a check', async () => {
    const { fsm, check, log } = checked();
    const promise = attempt(fsm, 'b');

    fsm.disable('b');
    await check.answer(true);

    expect(await promise).toMatchObject({ reason: 'closed', message: '"b" is disabled' });
    expect(log()).toBe('');
  });

  it('is closed for a visit that has ended', async () => {
    const { fsm } = recorded();
    const all = visits(fsm);
    fsm.go('c');

    expect(await attempt(all[0], 'b')).toMatchObject({ reason: 'closed' });
    expect(fsm.state).toBe('c');
  });

  it('is busy after a double click, which leaves the first attempt alone', async () => {
    const { fsm, check } = checked();
    const first = attempt(fsm, 'b');

    const second = await attempt(fsm, 'b');
    const elsewhere = await attempt(fsm, 'c');
    await check.answer(true);

    expect(second.reason).toBe('busy');
    expect(elsewhere.reason).toBe('busy');
    expect(await first).toEqual({ ok: true });
  });

  it('is vetoed by the first check that says no, and may be tried again', async () => {
    const { fsm, log } = started();
    const later = vi.fn(() => true);
    precondition(fsm, 'a', 'b', vi.fn(async () => true).mockResolvedValueOnce('Sold out'));
    precondition(fsm, 'a', 'b', later);

    const outcome = await attempt(fsm, 'b');

    expect(outcome).toEqual({ ok: false, reason: 'vetoed', message: 'Sold out' });
    expect(later).not.toHaveBeenCalled();
    expect(log()).toBe('');
    expect(await attempt(fsm, 'b')).toEqual({ ok: true });
  });

  it.each([
    { error: new Error('Offline'), message: 'Offline' },
    { error: 'Offline', message: 'Offline' },
    { error: Object.create(null), message: 'a precondition could not be checked' },
    { error: undefined, message: 'a precondition could not be checked' },
  ])('has failed if a check throws or rejects with $error', async ({ error, message }) => {
    const onError = vi.fn();
    const { fsm } = started({ onError });
    precondition(fsm, 'a', 'b', () => Promise.reject(error));
    precondition(fsm, 'a', 'c', () => {
      throw error;
    });

    const failed = { ok: false, reason: 'failed', message, error };

    expect(await attempt(fsm, 'b')).toStrictEqual(failed);
    expect(await attempt(fsm, 'c')).toStrictEqual(failed);
    expect(onError).not.toHaveBeenCalled();
  });

  it('is superseded as soon as the state is left, which aborts the signal', async () => {
    const { fsm, check } = checked();
    const promise = attempt(fsm, 'b');

    fsm.go('c');

    expect(check.scope.signal.aborted).toBe(true);
    expect(await promise).toEqual({
      ok: false,
      reason: 'superseded',
      message: '"a" was left first',
    });
  });

  it('moves nothing if its check passes late, even back in the same state', async () => {
    const { fsm, check } = checked();
    attempt(fsm, 'b');
    fsm.reenter('a');

    await check.answer(true);

    expect(fsm.state).toBe('a');
  });

  it('drops what a superseded check rejects with', async () => {
    const { fsm, check } = checked();
    attempt(fsm, 'b');
    fsm.go('c');

    expect(await unhandledDuring(() => check.fail(new Error('late')))).toEqual([]);
  });

  it('runs no more checks once one has left the state', async () => {
    const { fsm } = started();
    const later = vi.fn(() => true);
    precondition(fsm, 'a', 'b', ({ go }) => go('c'));
    precondition(fsm, 'a', 'b', later);

    expect(await attempt(fsm, 'b')).toMatchObject({ reason: 'superseded' });
    expect(later).not.toHaveBeenCalled();
    expect(fsm.state).toBe('c');
  });

  it.each(['Sold out', 'disabled', 'current', 'over', ':-('])(
    'is traced with the message "%s" as it is',
    async (message) => {
      const { fsm } = started();
      precondition(fsm, 'a', 'b', () => message);
      const { entries } = trace(fsm);

      await attempt(fsm, 'b');

      expect(entries).toMatchObject([{ kind: 'refused', cause: 'attempt', reason: message }]);
    },
  );
});

describe.each([
  { kind: 'sync', check: () => true },
  { kind: 'async', check: async () => true },
])("a hook's error after a $kind check", ({ check }) => {
  const breaking = (options) => {
    const { fsm } = started(options);
    precondition(fsm.on('b', fails('boom')), 'a', 'b', check);
    return fsm;
  };

  it('goes to onError, and the attempt is ok', async () => {
    const onError = vi.fn();

    const outcome = await attempt(breaking({ onError }), 'b');

    expect(outcome).toEqual({ ok: true });
    expect(onError.mock.calls[0][0].message).toBe('boom');
  });

  it('otherwise rejects the attempt', async () => {
    await expect(attempt(breaking(), 'b')).rejects.toThrow('boom');
  });
});

it('throws at once for a bad argument', () => {
  const fsm = createFSM({ initial: 'a', states: ['a', 'b'] });

  expectMisuse(() => attempt(fsm, 'c'), 'unknown-state', '"c"');
  expectMisuse(() => attempt({}, 'b'), 'invalid-argument', 'expected a machine');
  expect(fsm.running).toBe(false);
});
