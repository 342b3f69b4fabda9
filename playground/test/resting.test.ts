import { expect, test } from 'vitest';
import { restingValues } from '../src/chart/resting';
import { inputsIn, isFlag } from '../src/chart/vocabulary';

const chartOf = (states) => ({ version: 1, initial: 'idle', states: { dead: {}, ...states } });
const when = (condition, to) => ({ rules: [{ when: condition, to }] });
const restOf = (chart, before?) => restingValues(chart, inputsIn(chart), before);

test('of two rules that cannot both rest, the one nearer the start does', () => {
  const chart = chartOf({
    dead: when('health > 0', 'idle'),
    fight: when('health <= 0', 'dead'),
    idle: when('Sees', 'fight'),
  });

  expect(Object.fromEntries(restOf(chart))).toEqual({ health: 10, Sees: false });
});

test('deleting a rule moves no input', () => {
  const chart = chartOf({ idle: when('Sees', 'chase'), chase: when('!Sees', 'idle') });
  const edited = chartOf({ idle: {}, chase: when('!Sees', 'idle') });

  expect(restOf(edited, { chart, values: restOf(chart) }).get('Sees')).toBe(false);
});

test('a new death rule lifts an input that other rules read already', () => {
  const chart = chartOf({ idle: when('health > 50', 'proud'), proud: {} });
  const edited = chartOf({ ...chart.states, proud: when('health <= 0', 'dead') });

  expect(restOf(edited, { chart, values: restOf(chart) }).get('health')).toBe(50);
});

test('an input that is compared with a comparison is on or off', () => {
  const inputs = inputsIn(chartOf({ idle: when('(heat > 5) == Armed', 'dead') }));

  expect(inputs.filter(isFlag).map(({ name }) => name)).toEqual(['Armed']);
});
