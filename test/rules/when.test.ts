import { defineFSM } from 'enum-fsm';
import { rules } from 'enum-fsm/rules';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, fails, gate, started, ticks } from '../recorder.js';

const yes = () => true;

describe('a tick', () => {
  it('is when rules, the tick of the state now current, then after rules', () => {
    const { fsm, log } = started();
    rules(fsm)
      .when('a', yes, 'b')
      .when('b', yes, 'x')
      .after('b', 1, 'c')
      .after('c', 0, 'x')
      .when('c', yes, 'd');
    fsm.update();
    expect(log()).toBe('-a +b ~b -b +c');
    fsm.update();
    expect(log()).toBe('-c +d ~d');
  });

  it('shows a guard the dt and the time before the tick', () => {
    const { fsm } = started();
    const seen = [];
    rules(fsm).when('a', ({ dt, time }) => void seen.push([dt, time]), 'b');
    ticks(fsm, 2, 3);
    expect(seen).toEqual([
      [3, 0],
      [3, 3],
    ]);
  });

  it("skips the state's tick if its enter hook has left already", () => {
    const { fsm, log } = started();
    rules(fsm.on('b', ({ go }) => go('c')))
      .when('a', yes, 'b')
      .after('b', 0, 'x');
    fsm.update();
    expect(log()).toBe('-a +b -b +c');
  });

  it('ends at an async exit, during which no rule is tried', async () => {
    const { fsm, log } = started();
    const exit = gate();
    const guard = vi.fn(yes);
    rules(fsm.on('a', { exit: exit.hook }))
      .when('a', guard, 'b')
      .after('a', 0, 'x');
    ticks(fsm, 3);
    await exit.open();
    expect([log(), guard.mock.calls.length, fsm.time]).toEqual(['-a +b', 1, 0]);
  });
});

describe('when', () => {
  it('skips a closed edge without calling its guard', () => {
    const { fsm } = started();
    const guard = vi.fn(yes);
    fsm.allow({ a: ['c', 'd'], b: [], c: [], d: [] }).disable('c');
    rules(fsm).when('*', guard, 'b').when('a', guard, 'c').when('a', yes, 'd');
    fsm.update();
    expect([fsm.state, guard.mock.calls]).toEqual(['d', []]);
  });

  it('tries wildcards first, each kind in the order declared', () => {
    const { fsm, say, log } = started();
    rules(fsm.off('*'))
      .when('a', say('own1'), 'b')
      .when('*', say('any1'), 'b')
      .when(['b', 'a'], say('own2'), 'c')
      .when({ except: ['b'] }, say('any2'), 'b')
      .when({ except: ['a'] }, say('not'), 'b');
    fsm.update();
    expect(log()).toBe('any1 any2 own1 own2');
  });

  it('never re-enters', () => {
    const { fsm, log } = started();
    rules(fsm.off('*', {})).when('*', yes, 'b').when('b', yes, 'b');
    ticks(fsm, 5);
    expect(log()).toBe('-a +b ~b ~b ~b ~b ~b');
  });

  it("lets a true wildcard to the current state silence later wildcards, but not the state's own", () => {
    const { fsm } = started();
    const flags = { stay: true, own: false };
    rules(fsm)
      .when('*', () => flags.stay, 'a')
      .when('*', yes, 'b')
      .when('a', () => flags.own, 'c');
    fsm.update();
    expect(fsm.state).toBe('a');
    flags.own = true;
    fsm.update();
    expect(fsm.state).toBe('c');
    fsm.go('a');
    flags.stay = false;
    fsm.update();
    expect(fsm.state).toBe('b');
  });

  it("does not let a state's own rule to itself silence anything", () => {
    const { fsm } = started();
    const guard = vi.fn(yes);
    rules(fsm)
      .when(['a', 'b'], guard, 'a')
      .when('a', () => 1, 'c');
    fsm.update();
    expect([fsm.state, guard.mock.calls]).toEqual(['c', []]);
  });

  it('counts a guard that throws, or returns a promise, as false', () => {
    const heard = [];
    const { fsm } = started({ onError: (error) => heard.push(error.code ?? error.message) });
    rules(fsm)
      .when('a', fails('boom'), 'x')
      .when('a', async () => true, 'y')
      .when('a', yes, 'b');
    fsm.update();
    expect([fsm.state, heard]).toEqual(['b', ['boom', 'async-guard']]);
  });

  it('names the state of an async guard', () => {
    const { fsm } = started();
    rules(fsm).when('a', async () => true, 'b');
    expectMisuse(() => fsm.update(), 'async-guard', /guard in "a"/);
  });
});

describe('the table', () => {
  it('serves every machine of a definition, and follows later edits', () => {
    const definition = defineFSM({ initial: 'a' });
    const table = rules(definition).when('a', ({ context }) => context.ready, 'b');
    const machines = [definition.spawn({ ready: true }), definition.spawn({ ready: false })];
    const run = () => machines.map((machine) => (machine.update(), machine.state));
    expect(run()).toEqual(['b', 'a']);
    table.when('*', yes, 'c');
    expect(run()).toEqual(['c', 'c']);
  });

  it('outlives off but not clear', () => {
    const { fsm } = started();
    const table = rules(fsm).when('a', yes, 'b').when('b', yes, 'c');
    fsm.off('*').update();
    fsm.clear().update();
    expect(fsm.state).toBe('b');
    table.after('b', 0, 'd');
    fsm.update();
    expect(fsm.state).toBe('d');
  });

  it('refuses a bad line whole', () => {
    const { fsm } = started();
    const table = rules(fsm);
    expectMisuse(() => table.when('new', yes, undefined), 'unknown-state', 'undefined');
    expectMisuse(() => table.when('new', yes, yes), 'unknown-state', 'unknown');
    expectMisuse(() => table.after('new', 1, NaN), 'unknown-state', 'NaN');
    expectMisuse(() => table.when({ except: [NaN] }, yes, 'new'), 'unknown-state', 'NaN');
    expectMisuse(() => table.when(null, yes, 'new'), 'unknown-state', 'null');
    expectMisuse(
      () => table.when('a', true, 'new'),
      'invalid-argument',
      /guard of when\(\) is true/,
    );
    expectMisuse(
      () => table.after('a', 1, 'new', { if: false }),
      'invalid-argument',
      '"if" is false',
    );
    expectMisuse(
      () => table.onEvent('a', undefined, 'new'),
      'invalid-argument',
      'event is named undefined',
    );
    expectMisuse(() => rules({}), 'invalid-argument', /createFSM or defineFSM.*another object/);
    expect(fsm.states).toEqual(['a']);
  });
});
