import { defineFSM } from 'enum-fsm';
import { precondition } from 'enum-fsm/async';
import { loadChart } from 'enum-fsm/chart';
import { describe } from 'enum-fsm/inspect';
import { nest, stateOf } from 'enum-fsm/nest';
import { rules, weighted } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { expect, it } from 'vitest';

function tree(options = {}) {
  const boss = defineFSM({ initial: 'calm' });
  const arms = defineFSM({ initial: 0, states: { Swing: 0, Limp: 1 } });
  nest(boss, 'angry', defineFSM({ initial: 'walk' }));
  nest(boss, 'angry', arms, options);
  return { boss, arms };
}

const armsIn = (description) => description.states[1].children[1];

it('gives a jump down the states and regions around its target', () => {
  const { boss, arms } = tree();
  rules(boss).onEvent('calm', 'parry', stateOf(arms, 1));

  const { edges } = describe(boss);

  const jump = { name: 'Limp', within: [{ state: 'angry', region: 1 }] };
  expect(edges).toMatchObject([{ from: 'calm', to: 1, cause: 'event', jump }]);
});

it('places the target of a jump up only if it is inside what is described', () => {
  const { boss, arms } = tree();
  rules(arms).after(1, 2, stateOf(boss, 'calm'));

  const [inTree] = armsIn(describe(boss)).edges;
  const [alone] = describe(arms).edges;

  expect(inTree.jump).toEqual({ name: 'calm', within: [] });
  expect(alone.jump).toEqual({ name: 'calm', within: null });
});

it('gives an edge for each place of a definition that is equally near', () => {
  const { boss, arms } = tree();
  nest(boss, 'wild', arms);
  rules(boss).onEvent('*', 'parry', stateOf(arms, 1));

  const { edges } = describe(boss);

  expect(edges.map(({ jump }) => jump.within[0].state)).toEqual(['angry', 'wild']);
});

it('takes a jump within one machine for an ordinary edge', () => {
  const { boss } = tree();
  rules(boss).onEvent('calm', 'hit', stateOf(boss, 'angry'));

  const { edges } = describe(boss);

  expect(edges).toMatchObject([{ from: 'calm', to: 'angry', jump: null }]);
});

it('keeps a jump between namesakes among the branches of a chart rule', () => {
  const fsm = defineFSM();
  const child = { initial: 'idle', states: { idle: {} } };
  const idle = { rules: [{ when: 'time > 1', to: 'busy', else: 'busy/idle' }] };
  loadChart(fsm, { version: 1, states: { idle, busy: { children: [child] } } });

  const { edges } = describe(fsm);

  expect(edges).toMatchObject([
    { to: 'busy', label: 'time > 1', jump: null },
    { to: 'idle', label: 'not time > 1', jump: { within: [{ state: 'busy', region: 0 }] } },
  ]);
});

it.each([
  { history: true, deepHistory: false },
  { history: 'deep', deepHistory: true },
])('keeps history a boolean when it is $history', ({ history, deepHistory }) => {
  const { boss } = tree({ history });

  const child = armsIn(describe(boss));

  expect(child).toMatchObject({ history: true, deepHistory });
});

it('shows each go step of a sequence, at any depth', () => {
  const fsm = defineFSM({ initial: 'a' });
  sequence(fsm, 'a').wait(1).go('b');
  sequence(fsm, 'b').if(Boolean, (steps) => steps.repeat(2, (inner) => inner.go('a')));

  const { edges } = describe(fsm);

  expect(edges).toMatchObject([
    { from: 'a', to: 'b', cause: 'sequence', guarded: false },
    { from: 'b', to: 'a', cause: 'sequence', guarded: true },
  ]);
});

it('shows each target of a draw', () => {
  const fsm = defineFSM({ initial: 'a' });
  rules(fsm).after('a', 1, weighted({ b: 1, c: 2 }));

  const { edges } = describe(fsm);

  expect(edges).toMatchObject([
    { to: 'b', delay: 1, weighted: true },
    { to: 'c', delay: 1, weighted: true },
  ]);
});

it('lists the sources from which a state has a precondition', () => {
  const fsm = defineFSM({ states: ['cart', 'saved', 'paid'] });
  precondition(fsm, 'cart', 'paid', () => true);

  const { states } = describe(fsm);

  expect(states.map(({ checkedFrom }) => checkedFrom)).toEqual([[], [], ['cart']]);
});
