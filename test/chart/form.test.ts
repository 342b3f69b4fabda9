import { defineFSM } from 'enum-fsm';
import { loadChart, parseChart } from 'enum-fsm/chart';
import { describe, expect, it } from 'vitest';
import { thrownBy } from '../recorder.js';
import { chart, loaded, problemsOf } from './support.js';

const parsed = (value) => parseChart(JSON.stringify(value));
const withRule = (rule) => ({ a: { rules: [rule] } });

const CHART = { version: 1, states: { a: { rules: [{ when: 'time', to: 'b' }] }, b: {} } };

it.each([
  { path: 'states.a', states: { a: null } },
  { path: 'states.a', states: { a: 7 } },
  { path: 'states.a.enter[1]', states: { a: { enter: ['Walk', 7] } } },
  { path: 'states.a.color', states: { a: { color: '#3c9;red' } } },
  { path: 'states.a.color', states: { a: { color: ['red'] } } },
  { path: 'states.a.rules[0].after', states: withRule({ after: -1, to: 'a' }) },
  { path: 'states.a.rules[0].reenter', states: withRule({ after: 1, to: 'a', reenter: 'yes' }) },
  { path: 'states.a.rules[0]', states: withRule({ to: 'a', else: 'a', cases: {} }) },
  { path: 'states.a.rules[0]', states: withRule({ if: 'x', reenter: true, label: 'x' }) },
  { path: 'states.a.children[0]', states: { a: { children: [{ states: { x: {} } }] } } },
  { path: 'states["*"].children', states: { a: {}, '*': { children: [] } } },
])('finds one fault, at $path, in $states', ({ path, states }) => {
  expect(problemsOf(parsed, chart(states))).toMatchObject([{ path }]);
});

it.each([
  { after: 1, to: 'a', reenter: true },
  { event: 'hit', to: 'a', reenter: false },
  { switch: 'mood', cases: { calm: 'a' }, label: 'its mood' },
])('accepts the rule %j', (rule) => {
  expect(parsed(chart(withRule(rule))).states.a.rules).toEqual([rule]);
});

it('takes a key that is undefined as left out', () => {
  const fsm = loaded(chart({ a: { color: undefined, rules: undefined } }));

  expect(fsm.states).toEqual(['a']);
});

it('nests machines 32 deep, and no deeper', () => {
  const nested = (depth) => ({
    a: depth ? { children: [{ initial: 'a', states: nested(depth - 1) }] } : {},
  });

  expect(parsed(chart(nested(32)))).toEqual(chart(nested(32)));
  expect(problemsOf(parsed, chart(nested(33)))[0].message).toContain('32');
});

describe('the message of a ChartError', () => {
  it.each([
    { faults: 100, lines: 100, last: /\[99\]/ },
    { faults: 103, lines: 101, last: /\b3 more/ },
  ])('has $lines lines for $faults faults', ({ faults, lines, last }) => {
    const bad = chart({ a: { enter: Array(faults).fill(7) } });

    const { message, problems } = thrownBy(() => loaded(bad));

    expect(problems).toHaveLength(faults);
    expect(message.split('\n')).toHaveLength(lines);
    expect(message.split('\n').at(-1)).toMatch(last);
  });

  it('quotes only the start of a long name', () => {
    const [{ message }] = problemsOf(loaded, chart({ a: { enter: ['x'.repeat(500)] } }));

    expect(message).toMatch(/"x{60}…"/);
  });
});

describe('a JSON chart', () => {
  const withChild = (child) =>
    JSON.stringify({ version: 1, states: { a: { children: [{ ...child, states: { b: {} } }] } } });

  it('refuses a child with an empty entry and no initial', () => {
    expect(() => parseChart(withChild({ entry: [] }))).toThrow('has nowhere to start');
  });

  it('accepts an empty entry beside initial', () => {
    const text = withChild({ entry: [], initial: 'b' });

    expect(parseChart(text)).toEqual(JSON.parse(text));
  });

  it('keeps its layout, which the loader ignores', () => {
    const layout = { states: { gone: { x: 1 } }, zoom: null };
    const fsm = defineFSM();

    const chart = parseChart(JSON.stringify({ ...CHART, layout }));
    loadChart(fsm, chart);

    expect(chart.layout).toEqual(layout);
    expect(fsm.states).toEqual(['a', 'b']);
  });
});
