import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { createFSM, defineFSM } from 'enum-fsm';
import { loadChart, parseChart, parseTable } from 'enum-fsm/chart';
import { activePaths, nest } from 'enum-fsm/nest';
import { send } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { describe, expect, it } from 'vitest';
import { thrownBy } from '../recorder.js';

const child = (states, options = {}) => ({ initial: Object.keys(states)[0], states, ...options });
const chartOf = (states) => ({ version: 1, ...child(states) });
const on = (event, to) => ({ rules: [{ event, to }] });
const where = (fsm) => activePaths(fsm).map((path) => path.join(' > '));

function running(chart, inputs = {}) {
  const fsm = createFSM();
  loadChart(fsm, chart, { inputs });
  return fsm.start();
}

const boss = (phase1, attack = {}) =>
  chartOf({ phase1, phase3: { children: [child({ attack, staggered: {} })] }, dead: {} });

const problemsOf = (chart, fsm = createFSM()) => thrownBy(() => loadChart(fsm, chart)).problems;

describe('a path', () => {
  it.each([
    'phase3/staggered',
    '/phase3/staggered',
    'Phase3State / STAGGERED',
    'phase3／staggered',
  ])('leads down from the top when written as %s', (path) => {
    const fsm = running(boss(on('hit', path)));

    send(fsm, 'hit');

    expect(where(fsm)).toEqual(['phase3 > staggered']);
  });

  it('leads out of a child to a top-level state', () => {
    const fsm = running(boss(on('rage', 'phase3'), on('kill', '/dead')));
    send(fsm, 'rage');

    send(fsm, 'kill');

    expect(where(fsm)).toEqual(['dead']);
  });

  it('leads to the region beside its own', () => {
    const regions = [child({ run: on('trip', 'alive/drop') }), child({ aim: {}, drop: {} })];
    const fsm = running(chartOf({ alive: { children: regions } }));

    send(fsm, 'trip');

    expect(where(fsm)).toEqual(['alive > run', 'alive > drop']);
  });

  it.each([
    { when: 'no', to: 'Remain', else: 'phase3/staggered' },
    { when: '!no', to: 'phase3/staggered', else: 'dead' },
    { switch: 'no', cases: { true: 'dead', false: 'phase3/staggered' } },
    { after: 1, to: 'phase3/staggered' },
  ])('is a target in %j', (rule) => {
    const fsm = running(boss({ rules: [rule] }), { no: () => false });

    fsm.update(1);

    expect(where(fsm)).toEqual(['phase3 > staggered']);
  });

  it('gives way to a state that really has its name', () => {
    const chart = boss(on('hit', 'phase3/staggered'));
    chart.states['Phase3/Staggered'] = {};
    const fsm = running(chart);

    send(fsm, 'hit');

    expect(where(fsm)).toEqual(['Phase3/Staggered']);
  });

  it('passes through names that hold a slash', () => {
    const inner = child({ idle: {}, 'on/off': {} });
    const fsm = running(chartOf({ a: on('go', 'in/out/on/off'), 'in/out': { children: [inner] } }));

    send(fsm, 'go');

    expect(where(fsm)).toEqual(['in/out > on/off']);
  });

  it('leads from a table into a child that code has nested', () => {
    const fsm = createFSM({ initial: 'calm' });
    nest(fsm, 'angry', defineFSM({ initial: 0, states: { Attack: 0, Staggered: 1 } }));
    loadChart(fsm, parseTable('[calm]\non hit > angry/staggered\n[angry]'));

    send(fsm.start(), 'hit');

    expect(where(fsm)).toEqual(['angry > 1']);
  });
});

describe('a wrong path', () => {
  it('gets its line and a suggestion', () => {
    const text = JSON.stringify(boss(on('hit', 'phase3/stagered')), null, 1);
    const line = text.split('\n').findIndex((one) => one.includes('stagered')) + 1;

    const problems = problemsOf(parseChart(text));

    expect(problems).toMatchObject([
      { line, message: 'unknown state "phase3/stagered". Did you mean "phase3/staggered"?' },
    ]);
  });

  it.each([
    { written: '/daed', suggestion: '/dead' },
    { written: 'dead', suggestion: '/dead' },
    { written: 'phase1/staggered', suggestion: 'phase3/staggered' },
    { written: 'phase3/attack/', suggestion: 'phase3/attack' },
    { written: '/'.repeat(100_000), suggestion: undefined },
  ])('in a child is told to try $suggestion', ({ written, suggestion }) => {
    const problems = problemsOf(boss({}, on('kill', written)));

    expect(problems).toMatchObject([{ suggestion }]);
  });

  it('is one that two regions answer to', () => {
    const regions = [child({ idle: {} }), child({ idle: {} })];

    const problems = problemsOf(chartOf({ a: on('go', 'b/idle'), b: { children: regions } }));

    expect(problems[0].message).toMatch('"b/idle" is in more than one region');
  });

  it('is one into a definition that is nested twice', () => {
    const fsm = createFSM({ initial: 'a' });
    const shared = defineFSM({ initial: 'x' });
    nest(fsm, 'a', shared);
    nest(fsm, 'b', shared);

    const problems = problemsOf(chartOf({ a: on('go', 'b/x'), b: {} }), fsm);

    expect(problems[0].message).toMatch('nested in several places');
  });

  it('is one to a state that the same reload takes away, and changes nothing', () => {
    const fsm = running(boss(on('hit', 'phase3/staggered')));
    const chart = boss(on('hit', 'phase3/staggered'));
    delete chart.states.phase3.children[0].states.staggered;

    const problems = problemsOf(chart, fsm);
    send(fsm, 'hit');

    expect(problems).toHaveLength(1);
    expect(where(fsm)).toEqual(['phase3 > staggered']);
  });
});

describe('with a reload', () => {
  it('a path leads into a child that the reload brings', () => {
    const fsm = running(chartOf({ phase1: {} }));

    loadChart(fsm, boss(on('hit', 'phase3/staggered')));
    send(fsm, 'hit');

    expect(where(fsm)).toEqual(['phase3 > staggered']);
  });

  const timed = (delay) =>
    chartOf({
      fight: {
        rules: [{ after: delay, to: 'fight/rest' }],
        children: [child({ attack: {}, rest: on('wake', 'attack') })],
      },
    });

  function rested() {
    const fsm = running(timed(1));
    fsm.update(1);
    send(fsm, 'wake');
    return fsm;
  }

  it('a timer that has jumped in this visit does not jump again', () => {
    const fsm = rested();

    loadChart(fsm, timed(0.5));
    fsm.update(1);

    expect(where(fsm)).toEqual(['fight > attack']);
  });

  it('a snapshot still knows that the timer has jumped', () => {
    const fsm = rested();
    loadChart(fsm, timed(1));
    const copy = running(timed(1));

    restore(copy, save(fsm));
    copy.update(1);

    expect(where(copy)).toEqual(['fight > attack']);
  });
});

describe('history', () => {
  const remembering = (history) => {
    const inner = child({ first: on('next', 'second'), second: {} });
    const outer = child({ combo: { children: [inner] } }, { history });
    return chartOf({ fight: { children: [outer] }, pause: {} });
  };

  it.each([
    { history: true, expected: 'fight > combo > first' },
    { history: 'deep', expected: 'fight > combo > second' },
  ])('set to $history comes back to $expected', ({ history, expected }) => {
    const fsm = running(remembering(history));
    send(fsm, 'next');

    fsm.go('pause');
    fsm.go('fight');

    expect(where(fsm)).toEqual([expected]);
  });

  it('takes no other word, in the loader and in the schema', () => {
    const fits = new Ajv().compile(JSON.parse(readFileSync('chart.schema.json', 'utf8')));

    const problems = problemsOf(remembering('shallow'));

    expect(problems[0].message).toBe('"history" must be true, false or "deep".');
    expect(fits(remembering('shallow'))).toBe(false);
    expect(fits(remembering('deep'))).toBe(true);
  });
});
