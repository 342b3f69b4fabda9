import { createFSM } from 'enum-fsm';
import { toMermaid } from 'enum-fsm/inspect';
import { nest, stateOf } from 'enum-fsm/nest';
import { canSend, rules, send, weighted } from 'enum-fsm/rules';
import { dueIn } from 'enum-fsm/timing';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, fails } from '../recorder.js';

const tick = (fsm) => fsm.update();

describe.each([
  ['when', (fsm, to, options) => rules(fsm).when('a', () => true, to, options), tick],
  ['after', (fsm, to, options) => rules(fsm).after('a', 1, to, options), tick],
  [
    'onEvent',
    (fsm, to, options) => rules(fsm).onEvent('a', 'e', to, options),
    (fsm) => send(fsm, 'e'),
  ],
])('the data of %s', (_, addRule, trigger) => {
  const next = { data: ({ data }) => data + 1 };

  it.each(['b', weighted({ b: 1 })])(
    'is worked out from the visit, and the edge is drawn',
    (to) => {
      const fsm = createFSM().start('a', 1);
      addRule(fsm, to, next);

      trigger(fsm);

      expect(fsm.dataIn('b')).toBe(2);
      expect(toMermaid(fsm)).toContain('s0 --> s1');
    },
  );

  it('goes to the target of a jump', () => {
    const [fsm, child] = [createFSM().start('a', 1), createFSM({ initial: 'x' })];
    nest(fsm, 'b', child);
    addRule(fsm, stateOf(child, 'y'), next);

    trigger(fsm);

    expect([fsm.dataIn('b'), child.dataIn('y')]).toEqual([undefined, 2]);
  });

  it('is not called for a change that is refused, or only asked about', () => {
    const [fsm, data] = [createFSM().start('a'), vi.fn()];
    addRule(fsm, 'b', { data });

    trigger(fsm.disable('b'));
    dueIn(fsm.enable('b'));
    canSend(fsm, 'e');

    expect(data).not.toHaveBeenCalled();
  });

  it('counts as a guard that throws if it throws, so the next rule is tried', () => {
    const fsm = createFSM().start('a');
    addRule(fsm, 'b', { data: fails('boom') });
    addRule(fsm, 'c');

    expect(() => trigger(fsm)).toThrow('boom');
    expect(fsm.state).toBe('c');
  });

  it('must be a function', () => {
    expectMisuse(() => addRule(createFSM(), 'b', { data: 1 }), 'invalid-argument', '"data" is 1');
  });
});

it("gets an event's payload", () => {
  const fsm = createFSM().start('a', 1);
  rules(fsm).onEvent('a', 'e', 'b', { data: ({ data }, payload) => data + payload });

  send(fsm, 'e', 5);

  expect(fsm.dataIn('b')).toBe(6);
});

it('is refused beside a callback', () => {
  const add = () => rules(createFSM()).after('a', 1, vi.fn(), { data: vi.fn() });

  expectMisuse(add, 'invalid-argument', 'callback');
});

it('holds back a timer that jumps for as long as it throws, which is then no deadline', () => {
  const [fsm, child] = [createFSM({ initial: 'a', onError: vi.fn() }), createFSM({ initial: 'x' })];
  nest(fsm, 'a', child);
  rules(fsm).after('a', 1, stateOf(child, 'y'), {
    data: vi.fn().mockImplementationOnce(fails('boom')),
  });
  fsm.update();
  expect([child.state, dueIn(fsm)]).toEqual(['x', undefined]);

  fsm.update();

  expect(child.state).toBe('y');
});
