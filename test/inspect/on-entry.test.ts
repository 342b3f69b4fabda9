import { createFSM } from 'enum-fsm';
import { trace } from 'enum-fsm/inspect';
import { nest } from 'enum-fsm/nest';
import { send } from 'enum-fsm/rules';
import { describe, expect, it } from 'vitest';
import { KINDS } from '../kinds.js';
import { expectMisuse, fails, flush, started, visits } from '../recorder.js';

describe.each(KINDS)('with $kind, onEntry', ({ Idle, Jump, Dead, options }) => {
  it('hears each entry, until the trace is stopped', () => {
    const fsm = createFSM({ initial: Idle, ...options }).disable(Dead);
    const heard = [];
    const { entries, stop } = trace(fsm, { limit: 1, onEntry: (entry) => heard.push(entry) });

    fsm.go(Jump);
    fsm.go(Dead);
    send(fsm, 'e');
    stop();
    fsm.go(Idle);

    expect(heard.map(({ kind, to }) => [kind, to])).toEqual([
      ['change', Idle],
      ['change', Jump],
      ['refused', Dead],
      ['unhandled', undefined],
    ]);
    expect(heard.at(-1)).toBe(entries[0]);
  });
});

it('queues what it asks for behind the change', () => {
  const { fsm, log } = started();
  trace(fsm, { onEntry: ({ to }) => to === 'b' && fsm.go('c') });

  fsm.go('b');

  expect(log()).toBe('-a +b -b +c');
});

it.each([fails('boom'), async () => fails('boom')()])(
  'reports its errors, also outside a step',
  async (onEntry) => {
    const errors = [];
    const fsm = createFSM({ initial: 'a', onError: ({ message }) => errors.push(message) });
    const all = visits(fsm);
    trace(fsm.start(), { onEntry });

    fsm.go('b');
    all[0].go('c');
    await flush();

    expect([errors, fsm.state]).toEqual([['boom', 'boom'], 'b']);
  },
);

it('must be a function', () => {
  expectMisuse(() => trace(createFSM(), { onEntry: 1 }), 'invalid-hook', '"onEntry" is 1');
});

it("gives an idle child's refusal its path, whether or not the child has run", () => {
  const [parent, child] = [createFSM({ initial: 'a' }), createFSM({ initial: 'x' })];
  nest(parent, 'b', child);
  const { entries } = trace(parent);

  for (const state of ['c', 'b', 'c']) if (parent.go(state) && state === 'c') child.go('y');

  expect(entries.filter(({ kind }) => kind === 'refused').map(({ path }) => path)).toEqual([
    ['b'],
    ['b'],
  ]);
});
