import { trace } from 'enum-fsm/inspect';
import { rules, send } from 'enum-fsm/rules';
import { buffer, cooldown } from 'enum-fsm/timing';
import { describe, expect, it } from 'vitest';
import { started } from '../recorder.js';

function traced(options) {
  const { fsm } = started();
  rules(fsm).onEvent('a', 'dash', 'dash', options);
  return { fsm, entries: trace(fsm).entries };
}

describe('the reason in a trace', () => {
  it('is the cooldown that blocked an event', () => {
    const { fsm, entries } = traced();
    cooldown(fsm, 'dash', 2);
    fsm.go('dash');
    fsm.go('a');
    fsm.update(0.5);

    send(fsm, 'dash');

    expect(entries.at(-1).reason).toBe('"dash" is cooling down, with 1.5 left');
  });

  it.each([
    { label: 'has stamina', reason: '"has stamina" does not hold' },
    { label: undefined, reason: 'its guard in "a" does not hold' },
  ])('is that $reason', ({ label, reason }) => {
    const { fsm, entries } = traced({ if: () => false, label });

    send(fsm, 'dash');

    expect(entries.at(-1)).toMatchObject({ kind: 'unhandled', reason });
  });

  it('is that an event was kept, and for how long once a rule takes it', () => {
    const { fsm, entries } = traced();
    buffer(fsm, 'dash', 1);
    fsm.go('b');

    send(fsm, 'dash');
    const whenSent = entries.at(-1);
    fsm.go('a');
    fsm.update(0.25);

    expect(whenSent.reason).toBe('"dash" is kept for up to 1');
    expect(entries.at(-1)).toMatchObject({ to: 'dash', reason: '"dash" had been kept for 0.25' });
  });

  it('is also given when a callback takes a kept event', () => {
    const { fsm, entries } = traced();
    rules(fsm).onEvent('b', 'shout', () => undefined);
    buffer(fsm, 'shout', 1);
    send(fsm, 'shout');

    fsm.go('b');
    fsm.update(0.25);

    expect(entries.at(-1)).toMatchObject({
      kind: 'handled',
      reason: '"shout" had been kept for 0.25',
    });
  });

  it('is the cooldown that refused a reenter', () => {
    const { fsm, entries } = traced();
    cooldown(fsm, 'a', 2);
    fsm.go('b');

    fsm.reenter('a');

    expect(entries.at(-1)).toMatchObject({
      kind: 'refused',
      cause: 'reenter',
      reason: '"a" is cooling down, with 2 left',
    });
  });
});
