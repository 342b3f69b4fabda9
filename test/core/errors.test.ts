import { createFSM, FSMError } from 'enum-fsm';
import { describe, expect, it } from 'vitest';
import {
  expectMisuse,
  fails,
  gate,
  recorded,
  started,
  thrownBy,
  unhandledDuring,
} from '../recorder.js';

const abortError = () => new DOMException('aborted', 'AbortError');

describe('a hook that throws', () => {
  it('stops neither the other hooks, the listeners nor the change', () => {
    const { fsm, log, say, listen } = started();
    fsm
      .on('a', { exit: fails('exit') })
      .on('a', { exit: say('2') })
      .on('b', fails('enter'))
      .on('b', say('3'));
    fsm.onChange(fails('listener'));
    listen(fsm);
    const error = thrownBy(() => fsm.go('b'));
    expect(error).toBeInstanceOf(AggregateError);
    expect(error.errors.map(({ message }) => message)).toEqual(['exit', 'enter', 'listener']);
    expect(log()).toBe('-a 2 +b 3 a>b');
  });

  it('leaves nothing over', () => {
    const { fsm, log } = started();
    fsm.on('b', () => (fsm.go('c'), fails('boom')()));
    expect(thrownBy(() => fsm.go('b')).message).toBe('boom');
    expect([fsm.state, fsm.go('d'), log()]).toEqual(['c', true, '-a +b -b +c -c +d']);
  });

  it('does not stop the other update hooks', () => {
    const { fsm, log, say } = started();
    fsm.on('a', { update: fails('boom') }).on('a', { update: say('next') });
    expect(() => fsm.update()).toThrow('boom');
    expect(log()).toBe('~a next');
  });

  it('is passed on even if it throws undefined', () => {
    const { fsm } = started();
    fsm.on('b', () => {
      throw undefined;
    });
    expect(thrownBy(() => fsm.go('b'))).toBe(undefined);
  });

  it('goes to onError once the queue is drained, and onError may move the machine', () => {
    const heard = [];
    const { fsm, log } = started({
      onError: (error, machine) => (heard.push([error.message, machine.state]), machine.go('safe')),
    });
    fsm.on('b', ({ go }) => (go('c'), fails('boom')())).go('b');
    expect([heard, log()]).toEqual([[['boom', 'c']], '-a +b -b +c -c +safe']);
  });

  it('reaches the caller if onError throws it on', () => {
    const { fsm } = started({ onError: fails('worse') });
    expect(() => fsm.on('b', fails('boom')).go('b')).toThrow('worse');
    expect(fsm.go('c')).toBe(true);
  });

  it('is thrown at once by a call that begins an async exit, and is not for settled()', async () => {
    const { fsm } = recorded();
    const [enter, exit] = [gate(), gate()];
    fsm
      .on('a', { enter: enter.hook, exit: exit.hook })
      .on('a', { exit: fails('boom') })
      .start();
    const settled = fsm.settled();
    expect(() => fsm.go('b')).toThrow('boom');
    await exit.open();
    await expect(settled).resolves.toBe(undefined);
  });
});

describe('an async hook that rejects', () => {
  it('goes to onError', async () => {
    const heard = [];
    const { fsm } = started({ onError: (error) => heard.push(error) });
    const enter = gate();
    fsm.on('b', enter.hook).go('b');
    const settled = fsm.settled();
    await enter.fail('boom');
    await settled;
    expect(heard).toEqual(['boom']);
  });

  it('goes to all who await settled(), and the change completes', async () => {
    const { fsm } = started();
    const exit = gate();
    fsm.on('a', { exit: exit.hook }).go('b');
    const results = Promise.allSettled([fsm.settled(), fsm.settled()]);
    expect(await unhandledDuring(() => exit.fail('boom'))).toEqual([]);
    expect([(await results).map(({ reason }) => reason), fsm.state]).toEqual([
      ['boom', 'boom'],
      'b',
    ]);
  });

  it('is otherwise an unhandled rejection, as is a throw after an async exit', async () => {
    const { fsm } = started();
    const [exit, enter] = [gate(), gate()];
    fsm.on('a', { exit: exit.hook }).on('b', fails('late')).on('b', enter.hook).go('b');
    const reasons = await unhandledDuring(async () => (await exit.open(), enter.fail(undefined)));
    expect(reasons.map((reason) => reason?.message)).toEqual(['late', undefined]);
  });

  it('is dropped only if it is an AbortError out of an ended visit', async () => {
    const heard = [];
    const { fsm } = started({ onError: (error) => heard.push(error.name) });
    const [aborted, broken, live] = [gate(), gate(), gate()];
    fsm.on('b', aborted.hook).on('b', broken.hook).on('c', live.hook).go('b');
    fsm.go('c');
    await aborted.fail(abortError());
    await broken.fail(new TypeError());
    await live.fail(abortError());
    expect(heard).toEqual(['TypeError', 'AbortError']);
  });
});

it('takes null from a hook as no promise, and an empty rejection out of an ended visit as an error', async () => {
  const heard = [];
  const { fsm } = started({ onError: (error) => heard.push(error) });
  const enter = gate();
  fsm
    .on('b', () => null)
    .on('b', enter.hook)
    .go('b');
  fsm.go('c');
  await enter.fail(undefined);
  expect(heard).toEqual([undefined]);
});

describe('misuse', () => {
  it.each([undefined, null, NaN, Infinity, '*', {}, Symbol('s')])(
    'refuses the state %s before anything changes',
    (state) => {
      const { fsm, log } = recorded({ name: 'hero' });
      for (const method of ['go', 'reenter', 'can', 'is'])
        expectMisuse(() => fsm[method](state), 'unknown-state', /^hero: unknown state/);
      expect([fsm.running, log()]).toEqual([false, '']);
    },
  );

  it('refuses a bad state in the options', () => {
    expectMisuse(
      () => createFSM({ states: ['a'], initial: 'b' }),
      'unknown-state',
      'fsm: unknown state "b". Its states are a.',
    );
    expectMisuse(() => createFSM({ states: ['*'] }), 'unknown-state', '"*"');
  });

  it.each([-1, NaN, Infinity, '1', null])('refuses a dt of %s before anything changes', (dt) => {
    const { fsm, log } = recorded();
    expectMisuse(() => fsm.update(dt), 'invalid-time', /dt is .*finite/);
    expect(log()).toBe('');
  });

  it("refuses update during the machine's own step, but not during another's", () => {
    const [one, other] = [started(), started()];
    one.fsm.on('b', () => (other.fsm.update(), one.fsm.update()));
    expectMisuse(() => one.fsm.go('b'), 'nested-update', /update\(\)/);
    expect([one.log(), other.log()]).toEqual(['-a +b', '~a']);
  });

  it('refuses an update hook that returns a promise', () => {
    const { fsm } = started();
    fsm.on('a', { update: async () => {} });
    expectMisuse(() => fsm.update(), 'invalid-hook', /"a".*enter/);
  });

  it('is an Error with a name', () => {
    expect(String(new FSMError('loop', 'text'))).toBe('FSMError: text');
  });
});
