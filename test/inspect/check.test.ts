import { createFSM, defineFSM } from 'enum-fsm';
import { precondition } from 'enum-fsm/async';
import { loadChart } from 'enum-fsm/chart';
import { check, describe as describeMachine, explain, toMermaid, trace } from 'enum-fsm/inspect';
import { nest, stateOf } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { cooldown } from 'enum-fsm/timing';
import { describe, expect, it } from 'vitest';
import { fails } from '../recorder.js';

const deadRulesOf = (fsm) =>
  check(fsm)
    .findings.filter(({ kind }) => kind === 'dead-rule')
    .map(({ message }) => message);

const neverCalled = fails('A guard was called.');

const findings = (fsm, wanted) => check(fsm).findings.filter(({ kind }) => kind === wanted);
const pathsOf = (fsm, kind) => findings(fsm, kind).map(({ path }) => path.join('/'));
const naming = (text) => expect.stringContaining(text);

it('finds the one shadowed rule among 500 events of a state', () => {
  const fsm = defineFSM({ initial: 'a' });
  for (let index = 0; index < 500; index++) rules(fsm).onEvent('a', `e${index}`, 'b');
  rules(fsm).onEvent('a', 'e250', 'c');

  const dead = deadRulesOf(fsm);

  expect(dead).toEqual([expect.stringContaining('from "a" to "c" (on e250) can never fire')]);
});

it('blames the timer that fires', () => {
  const fsm = defineFSM({ initial: 'a' });
  rules(fsm).after('a', 3, 'b').after('a', 2, 'c').after('a', 1, 'd');

  const dead = deadRulesOf(fsm);

  const blame = expect.stringContaining('(after 1) always comes first');
  expect(dead).toEqual([blame, blame]);
});

it('lets a wildcard fire where an earlier one leaves the state out', () => {
  const fsm = defineFSM({ initial: 'a' });
  rules(fsm)
    .onEvent({ except: ['a'] }, 'hit', 'b')
    .onEvent('*', 'hit', 'c');

  const dead = deadRulesOf(fsm);

  expect(dead).toEqual([]);
});

const ring = () => defineFSM({ initial: 'a' }).allow({ a: ['b'], b: ['c'], c: ['a'] });
const passes = () => true;

it('finds a precondition on an edge that allow lacks, also in a child and beside wildcards', () => {
  const child = ring();
  precondition(child, '*', 'c', passes);
  precondition(child, ['a', 'b'], 'c', passes);
  precondition(child, 'a', '*', passes);
  const parent = ring();
  nest(parent, 'b', child);

  const { findings } = check(parent);

  const message = 'The precondition from "a" to "c" can never run: allow() has no such edge.';
  expect(findings).toEqual([{ kind: 'dead-rule', path: ['b', 'a'], message }]);
});

it.each([
  ['a', 'b'],
  ['a', 'a'],
  ['*', 'c'],
  ['a', '*'],
  ['*', '*'],
])('accepts a precondition from %s to %s', (from, to) => {
  const fsm = ring();
  precondition(fsm, from, to, passes);

  expect(deadRulesOf(fsm)).toEqual([]);
});

it('accepts any precondition without allow', () => {
  const fsm = defineFSM({ initial: 'a' });
  precondition(fsm, 'a', 'c', passes);

  expect(deadRulesOf(fsm)).toEqual([]);
});

it('inspects a tree of 500 levels', () => {
  const levels = Array.from({ length: 500 }, () => defineFSM({ initial: 'a' }));
  for (const [depth, level] of levels.entries()) {
    rules(level).after('a', 1, 'b').after('b', 1, 'a');
    if (depth) nest(levels[depth - 1], 'a', level);
  }
  const [top, bottom] = [levels[0], levels.at(-1)];
  rules(bottom).onEvent('a', 'quit', stateOf(top, 'out'));
  const machine = top.spawn();
  const { entries } = trace(machine, { limit: 1000 });

  machine.start();

  expect(entries).toHaveLength(500);
  expect(JSON.stringify(describeMachine(machine)).match(/"active":true/g)).toHaveLength(500);
  expect(check(machine).findings).toMatchObject([{ kind: 'dead-end', path: ['out'] }]);
  expect(toMermaid(machine).match(/{$/gm)).toHaveLength(499);
  expect(explain(machine, stateOf(bottom, 'b'))).toContain('after 1');
});

describe('check', () => {
  const found = (fsm) => check(fsm).findings.map(({ kind, path }) => `${kind} ${path.join('.')}`);

  it('finds nothing in a sound machine, and says what it cannot see', () => {
    const fsm = createFSM({ initial: 'a' });
    rules(fsm).when('a', neverCalled, 'b').after('*', 1, 'a');
    expect(check(fsm)).toEqual({
      findings: [],
      caveat: expect.stringContaining('a go() in a hook is invisible'),
    });
    expect(check(fsm.allow({ a: ['b'], b: ['a'] }))).toEqual({ findings: [], caveat: null });
  });

  it('finds states that nothing reaches, and states with no way out', () => {
    const fsm = defineFSM({ initial: 'a' }).allow({
      a: ['b'],
      b: [],
      island: ['shore'],
      shore: ['island'],
    });
    const child = () => defineFSM({ initial: 'x', states: ['x', 'y'] });
    nest(fsm, 'a', child(), { entry: () => 'y' });
    nest(fsm, 'b', child(), { final: ['y'] });
    expect(found(fsm)).toEqual([
      'dead-end b',
      'dead-end b.x',
      'unreachable b.y',
      'unreachable island',
      'unreachable shore',
    ]);
  });

  it('finds rules that can never fire', () => {
    const fsm = defineFSM({ initial: 'a' })
      .allow({ a: ['b', 'c', 'd'], b: ['a'], c: ['a'], d: ['a'] })
      .disable('d');
    cooldown(fsm, 'c', 1);
    rules(fsm)
      .when('b', neverCalled, 'c')
      .when('a', neverCalled, 'd')
      .when('a', neverCalled, 'a')
      .after('a', 5, 'c')
      .after('a', 1, 'b')
      .onEvent('a', 'e', 'c')
      .onEvent('a', 'e', 'b')
      .onEvent('a', 'e', 'c', { if: neverCalled })
      .onEvent('*', 'e', 'a');
    expect(
      check(fsm)
        .findings.filter(({ kind }) => kind === 'dead-rule')
        .map(({ message }) => message),
    ).toEqual([
      'The rule from "b" to "c" can never fire: allow() has no such edge.',
      'The rule from "a" to "d" can never fire: its target is disabled.',
      'The rule from "a" to "a" can never fire: it leads to the state it starts from.',
      'The rule from "a" to "c" (after 5) can never fire: the rule from "a" to "b" (after 1) always comes first.',
      'The rule from "a" to "c" (on e) can never fire: the rule from "a" to "b" (on e) always comes first.',
    ]);
  });
});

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
