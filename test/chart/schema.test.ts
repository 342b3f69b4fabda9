import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ChartError, parseChart } from 'enum-fsm/chart';
import { oddCharts } from './odd-charts.js';

// Unless it is strict, Ajv takes a number that overflows for a number.
const validate = new Ajv({ strict: false }).compile(
  JSON.parse(readFileSync('chart.schema.json', 'utf8')),
);

function verdictsOn(text) {
  const schema = validate(JSON.parse(text));
  try {
    parseChart(text);
    return { schema, parser: true };
  } catch (error) {
    if (!(error instanceof ChartError)) throw error;
    return { schema, parser: false };
  }
}

const withState = (state) => `{ "version": 1, "states": { "a": ${state} } }`;

it('the schema and parseChart agree on odd charts', () => {
  const counts = { true: 0, false: 0 };

  fc.assert(
    fc.property(oddCharts, (text) => {
      const { schema, parser } = verdictsOn(text);
      expect(schema).toBe(parser);
      counts[parser]++;
    }),
    { seed: 1, numRuns: 1500 },
  );

  expect(counts.true).toBeGreaterThan(300);
  expect(counts.false).toBeGreaterThan(300);
});

it('both refuse a delay that overflows', () => {
  const text = withState('{ "rules": [{ "after": 1e999, "to": "a" }] }');

  expect(verdictsOn(text)).toEqual({ schema: false, parser: false });
});

describe('only parseChart refuses', () => {
  const nested = (depth) =>
    depth ? `{ "children": [{ "initial": "a", "states": { "a": ${nested(depth - 1)} } }] }` : '{}';

  it.each([
    ['a repeated key', '{ "enter": [], "enter": [] }'],
    ['text that was read in the wrong encoding', '{ "enter": ["caf\uFFFD"] }'],
    ['nesting past the limit', nested(33)],
  ])('%s', (_, state) => {
    expect(verdictsOn(withState(state))).toEqual({ schema: true, parser: false });
  });
});
