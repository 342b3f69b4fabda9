import { createFSM, defineFSM } from 'enum-fsm';
import { precondition } from 'enum-fsm/async';
import { loadChart, parseChart } from 'enum-fsm/chart';
import { describe as describeMachine } from 'enum-fsm/inspect';
import { nest, stateOf } from 'enum-fsm/nest';
import { rules, weighted } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { push } from 'enum-fsm/stack';
import { strategies } from 'enum-fsm/strategy';
import { describe, expect, it } from 'vitest';
import { fails } from '../recorder.js';

function tree(options = {}) {
  const boss = defineFSM({ initial: 'calm' });
  const arms = defineFSM({ initial: 0, states: { Swing: 0, Limp: 1 } });
  nest(boss, 'angry', defineFSM({ initial: 'walk' }));
  nest(boss, 'angry', arms, options);
  return { boss, arms };
}

const armsIn = (description) => description.states[1].children[1];

const neverCalled = fails('A guard was called.');

it('gives a jump down the states and regions around its target', () => {
  const { boss, arms } = tree();
  rules(boss).onEvent('calm', 'parry', stateOf(arms, 1));

  const { edges } = describeMachine(boss);

  const jump = { name: 'Limp', within: [{ state: 'angry', region: 1 }] };
  expect(edges).toMatchObject([{ from: 'calm', to: 1, cause: 'event', jump }]);
});

it('places the target of a jump up only if it is inside what is described', () => {
  const { boss, arms } = tree();
  rules(arms).after(1, 2, stateOf(boss, 'calm'));

  const [inTree] = armsIn(describeMachine(boss)).edges;
  const [alone] = describeMachine(arms).edges;

  expect(inTree.jump).toEqual({ name: 'calm', within: [] });
  expect(alone.jump).toEqual({ name: 'calm', within: null });
});

it('gives an edge for each place of a definition that is equally near', () => {
  const { boss, arms } = tree();
  nest(boss, 'wild', arms);
  rules(boss).onEvent('*', 'parry', stateOf(arms, 1));

  const { edges } = describeMachine(boss);

  expect(edges.map(({ jump }) => jump.within[0].state)).toEqual(['angry', 'wild']);
});

it('takes a jump within one machine for an ordinary edge', () => {
  const { boss } = tree();
  rules(boss).onEvent('calm', 'hit', stateOf(boss, 'angry'));

  const { edges } = describeMachine(boss);

  expect(edges).toMatchObject([{ from: 'calm', to: 'angry', jump: null }]);
});

it('keeps a jump between namesakes among the branches of a chart rule', () => {
  const fsm = defineFSM();
  const child = { initial: 'idle', states: { idle: {} } };
  const idle = { rules: [{ when: 'time > 1', to: 'busy', else: 'busy/idle' }] };
  loadChart(fsm, { version: 1, states: { idle, busy: { children: [child] } } });

  const { edges } = describeMachine(fsm);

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

  const child = armsIn(describeMachine(boss));

  expect(child).toMatchObject({ history: true, deepHistory });
});

it('shows each go step of a sequence, at any depth', () => {
  const fsm = defineFSM({ initial: 'a' });
  sequence(fsm, 'a').wait(1).go('b');
  sequence(fsm, 'b').if(Boolean, (steps) => steps.repeat(2, (inner) => inner.go('a')));

  const { edges } = describeMachine(fsm);

  expect(edges).toMatchObject([
    { from: 'a', to: 'b', cause: 'sequence', guarded: false },
    { from: 'b', to: 'a', cause: 'sequence', guarded: true },
  ]);
});

it('shows each target of a draw', () => {
  const fsm = defineFSM({ initial: 'a' });
  rules(fsm).after('a', 1, weighted({ b: 1, c: 2 }));

  const { edges } = describeMachine(fsm);

  expect(edges).toMatchObject([
    { to: 'b', delay: 1, weighted: true },
    { to: 'c', delay: 1, weighted: true },
  ]);
});

it('lists the sources from which a state has a precondition', () => {
  const fsm = defineFSM({ states: ['cart', 'saved', 'paid'] });
  precondition(fsm, 'cart', 'paid', () => true);

  const { states } = describeMachine(fsm);

  expect(states.map(({ checkedFrom }) => checkedFrom)).toEqual([[], [], ['cart']]);
});

describe('a description', () => {
  it('gives states, edges with their causes, and children, as plain data', () => {
    enum Mood {
      Calm,
      Angry,
    }
    const fsm = createFSM({ states: Mood, initial: Mood.Calm, name: 'cat' }).allow({
      0: [1],
      1: [0],
    });
    rules(fsm)
      .when({ except: [1] }, neverCalled, 1, { label: 'hungry' })
      .after(1, 2, 0)
      .onEvent(0, 'pet', 0)
      .after(0, 1, neverCalled);
    strategies(fsm, { 0: neverCalled, 1: neverCalled });
    nest(fsm, 0, defineFSM({ initial: 'nap' }), { exits: { awake: 1 }, history: true });
    const description = describeMachine(fsm.start());

    expect(JSON.parse(JSON.stringify(description))).toStrictEqual(description);
    expect(description).toMatchObject({
      name: 'cat',
      initial: 0,
      restricted: true,
      states: [
        { state: 0, name: 'Calm', active: true },
        { name: 'Angry', active: false },
      ],
    });
    expect(
      description.edges.map(({ from, cause, to, label, event, delay }) =>
        [from, cause, to, label ?? event ?? delay].join(),
      ),
    ).toEqual([
      '0,allow,1,',
      '1,allow,0,',
      '*,when,1,hungry',
      '1,after,0,2',
      '0,event,0,pet',
      '0,strategy,1,',
      '1,strategy,0,',
      '0,exit,1,awake',
    ]);
    expect(description.edges.filter(({ reenter }) => reenter).map(({ cause }) => cause)).toEqual([
      'event',
      'exit',
    ]);
    expect(description.states[0].children).toMatchObject([
      {
        history: true,
        states: [
          { state: 'nap', active: true },
          { state: 'awake', final: true },
        ],
      },
    ]);
    push(fsm, 1);
    expect(describeMachine(fsm).states[0]).toMatchObject({
      active: false,
      paused: true,
      children: [{ states: [{ paused: true }, { paused: false }] }],
    });
  });

  it("gives each branch of a chart's rule", () => {
    const fsm = defineFSM();
    const branches = [
      { when: 'x', to: 'Remain', else: 'b' },
      { switch: 'x', cases: { far: 'Default' } },
    ];
    loadChart(
      fsm,
      parseChart(
        JSON.stringify({ version: 1, states: { a: { color: 'red', rules: branches }, b: {} } }),
      ),
      { inputs: { x: neverCalled } },
    );
    expect(describeMachine(fsm)).toMatchObject({
      states: [{ color: 'red' }, { color: null }],
      edges: [
        { to: 'b', label: 'not x' },
        { to: null, label: 'x is far' },
      ],
    });
  });
});
