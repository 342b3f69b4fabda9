import { createFSM } from 'enum-fsm';
import { describe as describeMachine } from 'enum-fsm/inspect';
import { canSend, rules } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { strategies } from 'enum-fsm/strategy';
import { describe, expect, it } from 'vitest';
import { KINDS } from '../kinds.js';
import { expectMisuse, recorder } from '../recorder.js';

describe.each(KINDS)('with $kind, off', ({ Idle, Jump, Fall, Dead, options }) => {
  function enemy() {
    const fsm = createFSM({ initial: Idle, ...options });
    const table = rules(fsm)
      .after([Jump, Fall], 1, Idle)
      .onEvent([Jump, Fall], 'land', Idle)
      .onEvent('*', 'hit', Dead)
      .when('*', ({ time }) => time > 50, Dead);
    const takes = (state, event) => canSend(fsm.reset().start(state), event);
    const after = (state, ...dts) => (
      fsm.reset().start(state),
      dts.forEach((dt) => fsm.update(dt)),
      fsm.state
    );
    return { fsm, table, takes, after };
  }

  it("takes away a state's own rules, and leaves the wildcards and the other states theirs", () => {
    const { table, takes, after } = enemy();

    table.off(Jump);

    expect([takes(Jump, 'land'), takes(Fall, 'land'), takes(Jump, 'hit')]).toEqual([
      false,
      true,
      true,
    ]);
    expect([after(Jump, 1), after(Fall, 1), after(Jump, 60, 0)]).toEqual([Jump, Idle, Dead]);
  });

  it('takes away one event, also where a wildcard takes it', () => {
    const { table, takes, after } = enemy();

    table.off(Jump, 'hit');

    expect([takes(Jump, 'hit'), takes(Fall, 'hit'), takes(Jump, 'land')]).toEqual([
      false,
      true,
      true,
    ]);
    expect(after(Jump, 1)).toBe(Idle);
  });

  it('leaves an event to the states that { except } names', () => {
    const { fsm, table, takes } = enemy();

    table.off({ except: [Jump] }, 'hit');

    expect([Idle, Jump, Fall].map((state) => takes(state, 'hit'))).toEqual([false, true, false]);
    expect(describeMachine(fsm).edges.find(({ event }) => event === 'hit').except).toEqual(
      fsm.states.filter((state) => state !== Jump),
    );
  });

  it("takes away wildcards with '*', and not with { except }", () => {
    const { fsm, table } = enemy();
    const sources = () => describeMachine(fsm).edges.map(({ from }) => from);

    table.off({ except: [Fall] });
    expect(sources()).toEqual([Fall, Fall, '*', '*']);

    table.off('*', 'hit');
    expect(sources()).toEqual([Fall, Fall, '*']);

    table.off('*');
    expect(sources()).toEqual([]);
  });

  it('lets later rules apply', () => {
    const { table, takes, after } = enemy();

    table.off(Jump).off(Jump, 'hit').after(Jump, 2, Fall).onEvent('*', 'hit', Fall);

    expect([after(Jump, 1), after(Jump, 2), takes(Jump, 'hit')]).toEqual([Jump, Fall, true]);
  });
});

it('keeps what a shared timer has done in the state that keeps it, also in a snapshot', () => {
  const { say, log } = recorder();
  const fsm = createFSM({ initial: 'a' });
  const table = rules(fsm).after(['a', 'b'], 1, say('beep'));
  fsm.update();

  table.off('b');
  restore(fsm, save(fsm));
  fsm.update();

  expect(log()).toBe('beep');
});

it('leaves strategies alone', () => {
  const fsm = createFSM({ initial: 'a' });
  strategies(fsm, { a: () => 0, b: () => 1 });

  rules(fsm).off('*');
  fsm.update();

  expect(fsm.state).toBe('b');
});

it('takes nothing away if an argument is bad', () => {
  const fsm = createFSM({ initial: 'a', states: ['a', 'b'] });
  const table = rules(fsm).onEvent('a', 'e', 'b');

  expectMisuse(() => table.off(['a', 'c']), 'unknown-state', '"c"');
  expectMisuse(() => table.off('a', null), 'invalid-argument', 'an event is named null');

  expect(canSend(fsm, 'e')).toBe(true);
});

it("leaves a state's other rules when it takes away those for an event", () => {
  const fsm = createFSM({ initial: 'a' });
  rules(fsm).onEvent('a', 'hit', 'b').onEvent('a', 'heal', 'c').off('a', 'hit');

  expect([canSend(fsm.start(), 'hit'), canSend(fsm, 'heal')]).toEqual([false, true]);
});

it("keeps a wildcard's event only for the states that { except } spares", () => {
  const fsm = createFSM({ initial: 'a' });
  rules(fsm)
    .onEvent('*', 'hit', 'z')
    .off({ except: ['a', 'b'] }, 'hit')
    .off({ except: ['b', 'c'] }, 'hit');

  const takers = ['a', 'b', 'c'].filter((state) => (fsm.go(state), canSend(fsm, 'hit')));

  expect(takers).toEqual(['b']);
});
