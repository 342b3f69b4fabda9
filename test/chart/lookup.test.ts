// What the names, numbers and paths of a chart are taken to mean.
import { createFSM, defineFSM } from 'enum-fsm';
import { loadChart, matchName } from 'enum-fsm/chart';
import { describe as describeMachine } from 'enum-fsm/inspect';
import { activePaths, nest } from 'enum-fsm/nest';
import { describe, expect, it } from 'vitest';
import { chart, loaded, problemsOf } from './support.js';

const goesTo = (to) => ({ rules: [{ when: '1', to }] });
const child = (...names) => ({
  initial: names[0],
  states: Object.fromEntries(names.map((name) => [name, {}])),
});

function holds(when, inputs = {}) {
  const fsm = loaded(chart({ a: { rules: [{ when, to: 'b' }] }, b: {} }), { inputs });
  fsm.update(1);
  return fsm.state === 'b';
}

describe('a condition', () => {
  it.each(['12 > 9', '0.25 < 0.3', '.25 == 0.25', '25e-2 == 0.25', '1e10 > 1e9'])(
    'holds: %s',
    (when) => {
      expect(holds(when)).toBe(true);
    },
  );

  it.each(['slot2', 'isTrue', 'falseStart'])('may read an input named %s', (name) => {
    expect(holds(`${name} == 1`, { [name]: () => 1 })).toBe(true);
  });

  it('reads the built-in time beside an input whose name is only like it', () => {
    expect(holds('time < 5', { Time: () => 9 })).toBe(true);
  });

  it.each(['(', 'min('])('nests %s 32 deep, and no deeper', (opening) => {
    const nested = (depth) => `${opening.repeat(depth)}1${')'.repeat(depth)}`;

    expect(holds(nested(32))).toBe(true);
    expect(problemsOf(holds, nested(33))[0].message).toContain('32');
  });

  it.each([
    ['x is not 1', '!='],
    ['x =< 1', '<='],
  ])('%j gets the hint %s', (when, operator) => {
    expect(problemsOf(holds, when, { x: () => 1 })[0].message).toContain(`Write ${operator} `);
  });

  it('is refused if its input is no function', () => {
    expect(problemsOf(holds, 'armed', { armed: true })[0].message).toContain('function');
  });

  it('is the label of a timer that has none', () => {
    const fsm = loaded(chart({ a: { rules: [{ after: 1, if: 'time > 2', to: 'b' }] }, b: {} }));

    expect(describeMachine(fsm).edges).toMatchObject([{ label: 'time > 2' }]);
  });
});

describe('a name', () => {
  it('loses "State" only at its end', () => {
    expect(matchName('idleStateLeft', ['IdleLeft'])).toBeUndefined();
  });

  it.each([
    { typo: 'abel', known: ['axxl', 'able'], suggestion: 'able' },
    { typo: 'abel', known: ['abex', 'able'], suggestion: 'abex' },
    { typo: 'Patroling', known: ['Patrol'], suggestion: 'Patrol' },
    { typo: 'Idel', known: ['IdleTrigger'], suggestion: 'IdleTrigger' },
  ])('$typo, among $known, may mean $suggestion', ({ typo, known, suggestion }) => {
    const actions = Object.fromEntries(known.map((name) => [name, () => undefined]));

    const problems = problemsOf(loaded, chart({ a: { enter: [typo] } }), { actions });

    expect(problems).toMatchObject([{ suggestion }]);
  });

  it('is "*" also in a machine whose states are declared', () => {
    const fsm = loaded(chart({ '*': goesTo('b') }), {}, { states: ['a', 'b'] });

    fsm.update();

    expect(fsm.state).toBe('b');
  });

  it('is checked in every section, also in those that name no state', () => {
    const source = chart({ one: goesTo('c'), two: goesTo('d') });

    const problems = problemsOf(loaded, source, {}, { states: ['a', 'b'] });

    expect(problems.map(({ path }) => path)).toEqual([
      'states.one',
      'states.two',
      'states.one.rules[0].to',
      'states.two.rules[0].to',
    ]);
  });

  it('is found at its place among the cases of a switch', () => {
    const source = chart({ a: { rules: [{ switch: '1', cases: { one: 'nowhere' } }] } });

    expect(problemsOf(loaded, source)).toMatchObject([{ path: 'states.a.rules[0].cases.one' }]);
  });
});

describe('a path', () => {
  it("takes one region's exact name before another's loose one", () => {
    const regions = [child('x', 'Run'), child('p', 'run')];
    const fsm = loaded(chart({ a: goesTo('b/run'), b: { children: regions } }));

    fsm.update();

    expect(activePaths(fsm)).toEqual([
      ['b', 'x'],
      ['b', 'run'],
    ]);
  });

  it('that could be two states is refused with both', () => {
    const source = chart({ a: goesTo('b/RUN'), b: { children: [child('Run', 'run')] } });

    expect(problemsOf(loaded, source)[0].message).toMatch(/"b\/Run".*"b\/run"/);
  });

  it('leads through two children that code has nested', () => {
    const fsm = createFSM();
    const middle = defineFSM({ initial: 'x' });
    nest(middle, 'y', defineFSM({ initial: 'p', states: ['p', 'q'] }));
    nest(fsm, 'b', middle);

    loadChart(fsm, chart({ a: goesTo('b/y/q'), b: {} }));
    fsm.update();

    expect(activePaths(fsm)).toEqual([['b', 'y', 'q']]);
  });

  it("to a state of the rule's own machine is no jump", () => {
    const fsm = loaded(chart({ a: goesTo('/b'), b: {} }));

    expect(describeMachine(fsm).edges).toMatchObject([{ to: 'b', jump: null }]);
  });
});
