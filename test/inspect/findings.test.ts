import { defineFSM } from 'enum-fsm';
import { precondition } from 'enum-fsm/async';
import { loadChart } from 'enum-fsm/chart';
import { check } from 'enum-fsm/inspect';
import { nest, stateOf } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { describe, expect, it } from 'vitest';

const findings = (fsm, wanted) => check(fsm).findings.filter(({ kind }) => kind === wanted);
const pathsOf = (fsm, kind) => findings(fsm, kind).map(({ path }) => path.join('/'));
const deadRulesOf = (fsm) => findings(fsm, 'dead-rule').map(({ message }) => message);
const naming = (text) => expect.stringContaining(text);

describe('a wildcard', () => {
  it('reaches its target', () => {
    const fsm = defineFSM({ initial: 'a', states: ['a', 'b', 'c'] });
    rules(fsm).onEvent('*', 'hit', 'b');

    expect(pathsOf(fsm, 'unreachable')).toEqual(['c']);
  });

  it('is no way out of the states that it leaves out', () => {
    const fsm = defineFSM({ initial: 'a', states: ['a', 'b', 'c'] });
    rules(fsm).onEvent({ except: ['c'] }, 'hit', 'b');

    expect(pathsOf(fsm, 'dead-end')).toEqual(['b', 'c']);
  });

  it('is dead if it leaves out every state', () => {
    const fsm = defineFSM({ initial: 'a' });
    rules(fsm).onEvent({ except: ['a', 'b'] }, 'hit', 'b');

    expect(deadRulesOf(fsm)).toEqual([naming('every state')]);
  });

  it("is dead if each state's own rule takes its event", () => {
    const fsm = defineFSM({ initial: 'a' });
    rules(fsm)
      .onEvent({ except: ['b', 'c'] }, 'hit', 'c')
      .onEvent('a', 'hit', 'b');

    expect(deadRulesOf(fsm)).toEqual([expect.stringMatching(/"\*" to "c".*"a" to "b"/)]);
  });

  it.each([
    { delay: 1, dead: ['a'] },
    { delay: 2, dead: [] },
    { delay: 3, dead: ['*'] },
  ])("timer of $delay, beside a state's own of 2, leaves $dead dead", ({ delay, dead }) => {
    const fsm = defineFSM({ initial: 'a' });
    rules(fsm)
      .after({ except: ['b', 'c'] }, delay, 'c')
      .after('a', 2, 'b');

    expect(pathsOf(fsm, 'dead-rule')).toEqual(dead);
  });

  it('needs no attempt in a state that it leaves out', () => {
    const fsm = defineFSM({ initial: 'a' });
    rules(fsm).onEvent({ except: ['a'] }, 'hit', 'b');
    precondition(fsm, 'a', 'b', () => true);

    expect(pathsOf(fsm, 'needs-attempt')).toEqual([]);
  });
});

describe('a rule', () => {
  it('is not shadowed by an earlier one with a guard', () => {
    const fsm = defineFSM({ initial: 'a' });
    rules(fsm)
      .onEvent('a', 'hit', 'b', { if: () => true })
      .onEvent('a', 'hit', 'c');

    expect(deadRulesOf(fsm)).toEqual([]);
  });

  it('that enters its state again needs no edge in allow, and is no way out', () => {
    const fsm = defineFSM({ initial: 'a' }).allow({ a: ['b'], b: ['a'] });
    const alone = defineFSM({ initial: 'a' });
    for (const one of [fsm, alone]) rules(one).after('a', 1, 'a', { reenter: true });

    expect(deadRulesOf(fsm)).toEqual([]);
    expect(pathsOf(alone, 'dead-end')).toEqual(['a']);
  });

  it('that is dead does not hide a way out', () => {
    const fsm = defineFSM({ initial: 'a' });
    rules(fsm).after('a', 1, 'b').after('a', 2, 'c');

    expect(pathsOf(fsm, 'dead-end')).toEqual(['b', 'c']);
  });

  it('to Default is not dead where allow has a way out', () => {
    const fsm = defineFSM({ initial: 'a' }).allow({ a: ['b'], b: ['a'] });
    loadChart(fsm, { version: 1, states: { b: { rules: [{ after: 1, to: 'Default' }] } } });

    expect(deadRulesOf(fsm)).toEqual([]);
  });
});

it("does not call a sequence's go to its own state dead", () => {
  const fsm = defineFSM({ initial: 'a' });
  sequence(fsm, 'a').wait(1).go('a');

  expect(deadRulesOf(fsm)).toEqual([]);
});

describe('a child', () => {
  it('is reached through its entries, and nowhere else', () => {
    const fsm = defineFSM();
    const child = { entry: [{ when: '1', to: 'x' }], states: { x: {}, y: {} } };
    loadChart(fsm, { version: 1, initial: 'a', states: { a: { children: [child] } } });

    expect(pathsOf(fsm, 'unreachable')).toEqual(['a/y']);
  });

  it('without allow brings the caveat', () => {
    const fsm = defineFSM({ initial: 'a' }).allow({ a: ['b'], b: ['a'] });
    nest(fsm, 'b', defineFSM({ initial: 'x' }));

    expect(check(fsm).caveat).toContain('allow');
  });
});

it('calls no state unreachable in a machine that may be started anywhere', () => {
  expect(pathsOf(defineFSM({ states: ['a', 'b'] }), 'unreachable')).toEqual([]);
});

describe('a jump', () => {
  /** A boss whose state `angry` has two regions. */
  function tree() {
    const boss = defineFSM({ initial: 'calm' });
    const arms = defineFSM({ initial: 'swing', states: ['swing', 'limp'] });
    const legs = defineFSM({ initial: 'walk' });
    nest(boss, 'angry', arms);
    nest(boss, 'angry', legs);
    return { boss, arms, legs };
  }

  it.each([
    { machine: 'arms', state: 'limp', reason: ': its target is disabled' },
    { machine: 'boss', state: 'angry', reason: 'around its target is disabled' },
  ])('is dead if $state is disabled', ({ machine, state, reason }) => {
    const machines = tree();
    rules(machines.boss).onEvent('calm', 'parry', stateOf(machines.arms, 'limp'));

    machines[machine].disable(state);

    expect(deadRulesOf(machines.boss)).toEqual([naming(reason)]);
  });

  it.each([
    { reenter: false, dead: ['angry/swing'] },
    { reenter: true, dead: [] },
  ])('to the state around it, with reenter: $reenter, leaves $dead dead', ({ reenter, dead }) => {
    const { boss, arms } = tree();
    rules(arms).onEvent('swing', 'roar', stateOf(boss, 'angry'), { reenter });

    expect(pathsOf(boss, 'dead-rule')).toEqual(dead);
    expect(pathsOf(boss, 'dead-end')).toContain('angry');
  });

  it('is alive where allow has the edge to the state around its target', () => {
    const { boss, arms } = tree();
    boss.allow({ calm: ['angry'], angry: ['calm'] });
    rules(boss).onEvent('calm', 'parry', stateOf(arms, 'limp'));

    expect(deadRulesOf(boss)).toEqual([]);
  });

  it.each([
    { row: ['limp'], dead: [] },
    { row: [], dead: ['angry/walk'] },
  ])('into another region, whose edges are $row, leaves $dead dead', ({ row, dead }) => {
    const { boss, arms, legs } = tree();
    arms.allow({ swing: row, limp: [] });
    rules(legs).onEvent('walk', 'trip', stateOf(arms, 'limp'));

    expect(pathsOf(boss, 'dead-rule')).toEqual(dead);
  });

  it('needs no attempt for a precondition on an edge that it does not take', () => {
    const { boss, arms } = tree();
    precondition(boss, 'dead', 'angry', () => true);
    rules(boss).onEvent('calm', 'parry', stateOf(arms, 'limp'));

    expect(pathsOf(boss, 'needs-attempt')).toEqual([]);
  });
});
