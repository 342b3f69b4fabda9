// Attempts where they meet the other features.
import { attempt, precondition } from 'enum-fsm/async';
import { trace } from 'enum-fsm/inspect';
import { activePaths, childOf, jump, nest, stateOf } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { pop, push, stackOf } from 'enum-fsm/stack';
import { describe, expect, it } from 'vitest';
import { flush, gate, recorded, started } from '../recorder.js';
import { checked, slowCheck, watch } from './support.js';

const ENDINGS = Object.entries({
  stop: (fsm) => fsm.stop(),
  reset: (fsm) => fsm.reset(),
  restore: (fsm) => restore(fsm, save(fsm)),
});

/** A machine in `a`, with a child in `x` whose edge to `y` has a slow check. */
function tree() {
  const tools = recorded();
  const inner = tools.child('x');
  const check = slowCheck();
  precondition(inner, 'x', 'y', check.hook);
  nest(tools.fsm, 'a', inner);
  tools.start();
  return { ...tools, inner, check, nested: childOf(tools.fsm, inner) };
}

describe.each(ENDINGS)('%s supersedes an attempt', (_, end) => {
  it('that is checking, and frees the machine for the next', async () => {
    const { fsm } = checked();
    const promise = attempt(fsm, 'b');

    end(fsm);

    expect(await promise).toMatchObject({ reason: 'superseded' });
    expect(await attempt(fsm.start(), 'c')).toEqual({ ok: true });
  });

  it('that a child is checking', async () => {
    const { fsm, nested } = tree();
    const promise = attempt(nested, 'y');

    end(fsm);

    expect(await promise).toMatchObject({ reason: 'superseded' });
  });

  it('that waits for its own async exit', async () => {
    const { fsm } = started();
    const promise = attempt(fsm.on('a', { exit: gate().hook }), 'b');

    end(fsm);

    expect(await promise).toMatchObject({
      reason: 'superseded',
      message: 'the change to "b" was cut short',
    });
  });

  it("that waits for a child's async exit", async () => {
    const { fsm, inner, nested } = tree();
    inner.on('x', { exit: gate().hook });
    const promise = attempt(nested, 'z');

    end(fsm);

    expect(await promise).toMatchObject({ reason: 'superseded' });
  });

  it('whose refusal a trace answers with a request, which goes with it', () => {
    const { fsm } = started();
    trace(fsm, { onEntry: ({ kind }) => kind === 'refused' && fsm.start('z').go('z') });
    fsm.on('a', { exit: gate().hook }).go('b');
    void attempt(fsm, 'c');

    end(fsm);

    expect(fsm.is('z')).toBe(false);
  });

  it('that is queued behind an async exit', async () => {
    const { fsm } = started();
    fsm.on('a', { exit: gate().hook }).go('b');
    const promise = attempt(fsm, 'c');

    end(fsm);

    expect(await promise).toMatchObject({ reason: 'superseded' });
  });

  it('that woke its machine into an async exit', async () => {
    const { fsm } = recorded();
    fsm.on('a', { enter: ({ go }) => go('b'), exit: gate().hook });
    const promise = attempt(fsm, 'c');

    end(fsm);

    expect(await promise).toMatchObject({ reason: 'superseded' });
  });
});

describe('in the queue', () => {
  it('settles if it was made while the machine slept, and is then dropped', async () => {
    let promise;
    const onError = () => {
      fsm.start();
      fsm.go('b');
      promise = attempt(fsm, 'c');
      fsm.stop();
    };
    const { fsm } = started({ onError });
    const unsubscribe = fsm.onChange(() => {
      unsubscribe();
      throw new Error('at the reset');
    });
    fsm.on('a', { exit: gate().hook });

    fsm.reset();

    expect(await promise).toMatchObject({ reason: 'superseded' });
  });

  it('wakes a machine that was reset before its turn', async () => {
    const { fsm } = started();
    let promise;
    fsm.on('b', () => {
      fsm.reset();
      promise = attempt(fsm, 'c');
    });

    fsm.go('b');

    expect(await promise).toEqual({ ok: true });
    expect(fsm.previous).toBe('a');
  });

  it('is closed for an exit hook of a reset', async () => {
    const { fsm } = started();
    let promise;
    fsm.on('a', { exit: () => void (promise = attempt(fsm, 'b')) });

    fsm.reset();

    expect(await promise).toMatchObject({ reason: 'closed' });
    expect(fsm.running).toBe(false);
  });

  it('is judged from the destination of an async exit', async () => {
    const { fsm } = started();
    const exit = gate();
    precondition(fsm, 'b', 'c', () => 'Not from b');
    fsm.on('a', { exit: exit.hook }).go('b');

    const promise = attempt(fsm, 'c');
    await exit.open();

    expect(await promise).toMatchObject({ message: 'Not from b' });
  });
});

describe('in a tree', () => {
  it("is superseded when the child's parent leaves", async () => {
    const { fsm, nested, check } = tree();
    const promise = attempt(nested, 'y');

    fsm.go('b');

    expect(check.scope.signal.aborted).toBe(true);
    expect(await promise).toMatchObject({ reason: 'superseded' });
  });

  it('is superseded by a jump', async () => {
    const { fsm, inner, nested } = tree();
    const promise = attempt(nested, 'y');

    jump(fsm, stateOf(inner, 'z'));

    expect(await promise).toMatchObject({ reason: 'superseded' });
  });

  it('keeps only its own machine busy, and outlasts changes below it', async () => {
    const { fsm, nested } = tree();
    const check = slowCheck();
    precondition(fsm, 'a', 'b', check.hook);
    const outer = attempt(fsm, 'b');

    const inner = await attempt(nested, 'z');
    await check.answer(true);

    expect(inner).toEqual({ ok: true });
    expect(await outer).toEqual({ ok: true });
  });

  it("makes its change after another region's async exit", async () => {
    const { fsm, child, nested, check } = tree();
    const exit = gate();
    const beside = child('p').on('p', { exit: exit.hook });
    nest(fsm, 'a', beside);
    fsm.update();
    const status = watch(attempt(nested, 'y'));

    jump(fsm, stateOf(beside, 'q'));
    await check.answer(true);

    expect(status).toEqual({});
    await exit.open();
    expect(status.value).toEqual({ ok: true });
    expect(activePaths(fsm)).toEqual([
      ['a', 'y'],
      ['a', 'q'],
    ]);
  });

  it('is closed for a child that is not active', async () => {
    const { fsm, nested } = tree();
    fsm.go('b');

    expect(await attempt(nested, 'z')).toMatchObject({ message: 'the machine is not active' });
  });
});

describe('on a stack', () => {
  it('is closed if its check passes while its state is paused', async () => {
    const { fsm, check } = checked();
    const promise = attempt(fsm, 'b');

    push(fsm, 'menu');
    await check.answer(true);
    pop(fsm);

    expect(await promise).toEqual({ ok: false, reason: 'closed', message: '"a" is paused' });
    expect(fsm.state).toBe('a');
  });

  it('goes on if its state has resumed by then', async () => {
    const { fsm, check } = checked();
    const promise = attempt(fsm, 'b');

    push(fsm, 'menu');
    pop(fsm);
    await check.answer(true);

    expect(await promise).toEqual({ ok: true });
  });

  it('is closed for a child of a paused state', async () => {
    const { fsm, nested } = tree();
    push(fsm, 'menu');

    expect(await attempt(nested, 'z')).toMatchObject({ reason: 'closed' });
  });

  it('resumes a paused target, as go does', async () => {
    const { fsm } = started();
    push(fsm, 'menu');

    expect(await attempt(fsm, 'a')).toEqual({ ok: true });
    expect(stackOf(fsm)).toEqual(['a']);
  });
});

describe('in time', () => {
  it('is superseded by a timeout', async () => {
    const { fsm } = checked();
    rules(fsm).after('a', 5, 'late');
    const promise = attempt(fsm, 'b');

    fsm.update(5);

    expect(await promise).toMatchObject({ reason: 'superseded' });
  });

  it('is made by a sequence, which goes on until the check passes', async () => {
    const { fsm, check, say, log } = checked();
    sequence(fsm, 'a')
      .do((visit) => void attempt(visit, 'b'))
      .repeat(Infinity, (steps) => steps.wait(1).do(say('spin')));

    fsm.update();
    await check.answer(true);
    fsm.update();

    expect(log()).toBe('~a spin -a +b ~b');
  });
});

describe('a snapshot', () => {
  it('leaves out an attempt that is checking', async () => {
    const { fsm } = checked();
    const before = save(fsm);

    attempt(fsm, 'b');
    await flush();

    expect(save(fsm)).toEqual(before);
  });

  it('arrives without a second check if it was taken during the exit', async () => {
    const { fsm, check } = checked();
    attempt(fsm.on('a', { exit: gate().hook }), 'b');
    await check.answer(true);
    const copy = checked().fsm;

    restore(copy, save(fsm));

    expect(copy.state).toBe('b');
  });
});
