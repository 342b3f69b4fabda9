import { createFSM, defineFSM } from 'enum-fsm';
import { precondition } from 'enum-fsm/async';
import { loadChart } from 'enum-fsm/chart';
import { check, explain, trace } from 'enum-fsm/inspect';
import { childOf, jump, nest, stateOf } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { cooldown } from 'enum-fsm/timing';
import { describe, expect, it } from 'vitest';
import { expectMisuse } from '../recorder.js';

function tree(initial = 'calm') {
  const boss = createFSM({ initial, states: ['calm', 'angry', 'dead'] });
  const arms = defineFSM({ initial: 'swing', states: ['swing', 'limp'] });
  nest(boss, 'angry', arms);
  return { boss, arms };
}

const findings = (fsm, wanted) => check(fsm).findings.filter(({ kind }) => kind === wanted);
const pathsOf = (fsm, kind) => findings(fsm, kind).map(({ path }) => path.join('/'));
const messagesOf = (fsm, kind) => findings(fsm, kind).map(({ message }) => message);

describe('check', () => {
  it('counts a jump as a way into its target and into the states around it', () => {
    const { boss, arms } = tree();
    rules(boss).onEvent('calm', 'parry', stateOf(arms, 'limp'));

    expect(pathsOf(boss, 'unreachable')).toEqual(['dead']);
  });

  it('follows one jump after another', () => {
    const { boss, arms } = tree();
    rules(arms).onEvent('limp', 'hit', stateOf(boss, 'dead'));
    rules(boss).onEvent('calm', 'parry', stateOf(arms, 'limp'));

    expect(pathsOf(boss, 'unreachable')).toEqual([]);
  });

  it('does not count a jump from inside a state that nothing reaches', () => {
    const { boss, arms } = tree();
    rules(arms).onEvent('swing', 'hit', stateOf(boss, 'dead'));

    expect(pathsOf(boss, 'unreachable')).toEqual(['angry', 'angry/limp', 'dead']);
  });

  it('counts a jump out as a way out of the source and of the state around it', () => {
    const { boss, arms } = tree('angry');
    sequence(arms, 'swing').wait(1).go(stateOf(boss, 'dead'));

    expect(pathsOf(boss, 'dead-end')).toEqual(['calm', 'dead']);
    expect(pathsOf(arms, 'dead-end')).toEqual(['limp']);
  });

  it('counts a jump down as a way out for the child, and not for the source', () => {
    const { boss, arms } = tree('angry');
    rules(boss).onEvent('angry', 'parry', stateOf(arms, 'limp'));

    expect(pathsOf(boss, 'dead-end')).toEqual(['calm', 'angry', 'angry/limp', 'dead']);
  });

  it('tests the edge of the machine that has to change', () => {
    const { boss, arms } = tree('angry');
    boss.allow({ calm: ['dead'], angry: ['calm'], dead: [] });
    rules(arms).onEvent('swing', 'hit', stateOf(boss, 'dead'));

    expect(messagesOf(boss, 'dead-rule')).toEqual([
      'The rule from "swing" to "/dead" (on hit) can never fire: allow() has no such edge.',
    ]);
  });

  it('does not take a target for its namesake in the machine of the source', () => {
    const { boss } = tree();
    nest(boss, 'dead', defineFSM({ initial: 'calm' }));
    const ghost = defineFSM({ initial: 'angry' });
    nest(boss, 'calm', ghost);
    rules(boss).onEvent('calm', 'haunt', stateOf(ghost, 'dead'));

    expect(pathsOf(boss, 'unreachable')).toEqual(['angry', 'angry/limp', 'dead']);
  });

  it('lists a jump that a precondition further down closes', () => {
    const { boss, arms } = tree();
    precondition(arms, '*', 'limp', () => true);
    rules(boss).onEvent('calm', 'parry', stateOf(arms, 'limp'));

    expect(pathsOf(boss, 'needs-attempt')).toEqual(['calm']);
  });
});

describe('trace', () => {
  it('logs a jump as one change, and the start of each child on its way', () => {
    const { boss, arms } = tree();
    const { entries } = trace(boss.start());

    jump(boss, stateOf(arms, 'limp'));

    expect(entries).toMatchObject([
      { path: [], from: 'calm', to: 'angry', cause: 'jump' },
      { path: ['angry'], to: 'limp', cause: 'start' },
    ]);
  });

  it('gives the label of the branch that jumped', () => {
    const fsm = createFSM();
    const child = { initial: 'swing', states: { swing: {}, limp: {} } };
    const calm = { rules: [{ when: 'time > 9', to: 'angry', else: 'angry/limp' }] };
    loadChart(fsm, { version: 1, initial: 'calm', states: { calm, angry: { children: [child] } } });
    const { entries } = trace(fsm.start());

    fsm.update(1);

    expect(entries[0]).toMatchObject({ to: 'angry', label: 'not time > 9' });
  });

  it('names the edge above that refused a jump', () => {
    const { boss, arms } = tree('angry');
    boss.allow({ calm: [], angry: ['calm'], dead: [] });
    const { entries } = trace(boss.start());

    jump(childOf(boss, arms), stateOf(boss, 'dead'));

    expect(entries).toMatchObject([
      { kind: 'refused', cause: 'jump', reason: 'there is no edge from "angry" to "dead"' },
    ]);
  });

  it('names the state on the way that made a rule pass an event over', () => {
    const { boss, arms } = tree('angry');
    cooldown(boss, 'angry', 2);
    rules(boss).onEvent('calm', 'parry', stateOf(arms, 'limp'));
    boss.start().go('calm');
    const { entries } = trace(boss);

    send(boss, 'parry');

    expect(entries[0].reason).toBe('"angry" is cooling down, with 2 left');
  });
});

describe('explain', () => {
  it('takes what stateOf names, and tells a jump down once', () => {
    const { boss, arms } = tree();
    rules(boss).after('calm', 3, stateOf(arms, 'limp'));
    boss.update(1);

    const text = explain(boss, stateOf(arms, 'limp'));

    expect(text.split('\n')).toEqual([
      '"limp" is inside "angry", whose child is not active.',
      'A jump enters "angry":',
      '- from "calm" to "angry/limp" after 3, with 2 left',
      'Inside "angry", it starts in "swing".',
    ]);
  });

  it('takes a state above the machine, and tells the jump out', () => {
    const { boss, arms } = tree('angry');
    rules(arms).onEvent('swing', 'hit', stateOf(boss, 'dead'));

    const text = explain(childOf(boss.start(), arms), stateOf(boss, 'dead'));

    expect(text).toBe('A jump enters "dead":\n- from "angry/swing" to "dead" on the event "hit"');
  });

  it('says what closes a jump for now', () => {
    const { boss, arms } = tree();
    arms.disable('limp');
    rules(boss).onEvent('calm', 'parry', stateOf(arms, 'limp'));

    const text = explain(boss.start(), 'angry/limp');

    expect(text).toContain('on the event "parry" (for now, "limp" is disabled)');
  });

  it('means the active one of two places', () => {
    const { boss, arms } = tree('dead');
    nest(boss, 'dead', arms);

    const text = explain(boss.start(), stateOf(arms, 'limp'));

    expect(text).toMatch(/^Inside "dead":/);
  });

  it('refuses a state that is in two idle places, or in none', () => {
    const { boss, arms } = tree();
    nest(boss, 'dead', arms);
    const stranger = stateOf(defineFSM(), 'x');

    expectMisuse(
      () => explain(boss, stateOf(arms, 'limp')),
      'invalid-nesting',
      /"angry" and "dead"/,
    );
    expectMisuse(() => explain(boss, stranger), 'invalid-nesting', /not in this tree/);
  });
});
