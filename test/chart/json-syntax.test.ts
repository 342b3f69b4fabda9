import { parseChart } from 'enum-fsm/chart';
import { expect, it } from 'vitest';
import { problemsOf } from './support.js';

const withLayout = (json) => `{ "version": 1, "states": { "a": {} },\n"layout": { "x": ${json} } }`;

it.each(['0.25', '-12.125', '1e3', '1E+3', '25e-2', '1e10', '"a \\" b"', '"a \\\\"', '[[], {}]'])(
  'reads %s as JSON.parse does',
  (json) => {
    expect(parseChart(withLayout(json)).layout.x).toEqual(JSON.parse(json));
  },
);

it.each(['yes', '.5', '1.', '1x5', '[1 2]', '{ "y" 1 }', '{ "y": 1 "z": 2 }', '"open\n"'])(
  'refuses %j, on its line',
  (json) => {
    const problems = problemsOf(parseChart, withLayout(json));

    expect(problems).toMatchObject([{ line: 2, message: expect.stringContaining('JSON') }]);
  },
);

it('refuses objects that are nested without end', () => {
  const problems = problemsOf(parseChart, '{"a":'.repeat(1000));

  expect(problems[0].message).toContain('deeper');
});

it.each([
  { json: '[1, ]', blamesComma: true },
  { json: '[1, x]', blamesComma: false },
  { json: ']', blamesComma: false },
])('blames a comma for $json: $blamesComma', ({ json, blamesComma }) => {
  const [{ message }] = problemsOf(parseChart, withLayout(json));

  expect(message.includes('comma')).toBe(blamesComma);
});

it('gives plain data, which a tool may change', () => {
  const chart = parseChart(withLayout('1'));

  chart.layout.x = 2;
  delete chart.states.a;

  expect(chart).toEqual({ version: 1, states: {}, layout: { x: 2 } });
});
