// Attempts that are made while the machine is starting or leaving, and what a trace keeps of them.
import { createFSM } from 'enum-fsm';
import { attempt, precondition } from 'enum-fsm/async';
import { trace } from 'enum-fsm/inspect';
import { describe, expect, it, vi } from 'vitest';
import { gate, recorded, started } from '../recorder.js';
import { checked } from './support.js';

it('waits for an async exit that the start of the machine sets off', async () => {
  const { fsm, log } = recorded();
  const exit = gate();
  fsm.on('a', { enter: ({ go }) => go('b'), exit: exit.hook });

  const outcome = attempt(fsm, 'c');
  await exit.open();

  expect(await outcome).toEqual({ ok: true });
  expect(log()).toBe('+a -a +b -b +c');
});

it('is superseded, not closed, if its visit is left before its turn', async () => {
  const { fsm } = started();
  let outcome;
  fsm.disable('c').on('a', {
    update(visit) {
      outcome = attempt(visit, 'c');
      visit.go('b');
    },
  });

  fsm.update();

  expect(await outcome).toMatchObject({ ok: false, reason: 'superseded' });
});

it('is closed to a visit whose go has been accepted', async () => {
  const { fsm } = started();
  let outcome;
  fsm.on('a', {
    update(visit) {
      visit.go('b');
      outcome = attempt(visit, 'c');
    },
  });

  fsm.update();

  expect(await outcome).toMatchObject({ ok: false, reason: 'closed' });
  expect(fsm.state).toBe('b');
});

it('is not needed to start a machine in a state that has a precondition', () => {
  const fsm = createFSM();
  const check = vi.fn();
  precondition(fsm, '*', 'b', check);

  fsm.go('b');

  expect(fsm.state).toBe('b');
  expect(check).not.toHaveBeenCalled();
});

describe('a trace', () => {
  it('has only the change of an attempt that passes', async () => {
    const { fsm, check } = checked();
    const { entries } = trace(fsm);

    attempt(fsm, 'b');
    await check.answer(true);

    expect(entries).toMatchObject([{ kind: 'change', cause: 'attempt', from: 'a', to: 'b' }]);
  });

  it('has one refusal of an attempt that is superseded, and then vetoed too', async () => {
    const { fsm, check } = checked();
    const { entries } = trace(fsm);

    attempt(fsm, 'b');
    fsm.go('c');
    await check.answer(false);

    expect(entries.filter(({ kind }) => kind === 'refused')).toMatchObject([{ from: 'a' }]);
  });

  it('names the state of the visit that made an attempt too late', async () => {
    const { fsm } = recorded();
    const loaded = gate();
    fsm.on('a', (visit) => loaded.hook().then(() => attempt(visit, 'c')));
    fsm.go('b');
    const { entries } = trace(fsm);

    await loaded.open();

    expect(entries).toMatchObject([{ kind: 'refused', from: 'a', to: 'c' }]);
  });
});
