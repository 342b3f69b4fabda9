import { describe, expect, test } from 'vitest';
import { alternativesOf, namesIn, partsOf } from '../src/chart/syntax';
import { inputsIn } from '../src/chart/vocabulary';

const inputsOf = (rule) => inputsIn({ version: 1, states: { a: { rules: [rule] }, b: {} } });
const flag = (name) => ({ name, cases: [] });
const number = (name, ...numbers) => ({ name, numbers, cases: [] });

describe('the parts of a condition', () => {
  test.each([
    ['heat<5.0  &&  !Wet || Hit ', ['heat<5.0', '!Wet', 'Hit']],
    ['(a || b) && MAX(c, d && e) > 1', ['(a || b)', 'MAX(c, d && e) > 1']],
    ['(a && b)', ['(a && b)']],
    ['Saw target', ['Saw target']],
  ])('of %s are as they were written', (condition, parts) => {
    expect(partsOf(condition)).toEqual(parts);
  });

  test('are joined by && within an alternative', () => {
    expect(alternativesOf('a && b || (c || d)')).toEqual(['a && b', '(c || d)']);
  });
});

describe('the inputs of a chart', () => {
  test.each([
    ['weight > 20 && !Locked', [number('weight', 20), flag('Locked')]],
    ['min(x, -1.5e2) < y', [number('x', -150), number('y', -150)]],
    ['time > 2 && finished', []],
    ['armed == true', [number('armed')]],
  ])('are found in %s', (when, inputs) => {
    expect(inputsOf({ when, to: 'b' })).toEqual(inputs);
  });

  test.each([
    ['(a && b) == (c || d)', [flag('a'), flag('b'), flag('c'), flag('d')]],
    ['max(heat, Wet && Cold) > 3', [number('heat', 3), flag('Wet'), flag('Cold')]],
    ['max(heat)', [number('heat')]],
  ])('are numbers only where %s takes their values', (when, inputs) => {
    expect(inputsOf({ when, to: 'b' })).toEqual(inputs);
  });

  test.each([
    ['_mode', '_mode'],
    ['$mode', '$mode'],
    ['(mode)', 'mode'],
    [' mode', 'mode'],
  ])('have the cases of a switch on "%s"', (written, name) => {
    const rule = { switch: written, cases: { calm: 'a', angry: 'b' } };

    expect(inputsOf(rule)).toEqual([{ name, cases: ['calm', 'angry'] }]);
  });

  test.each(['heat >', '(a && b', '1 < x < 3', 'abs(x) > 1', 'Saw target', 'not Sees'])(
    'are not guessed from %s, which does not parse',
    (when) => {
      expect(inputsOf({ when, to: 'b' })).toEqual([]);
    },
  );

  test('are named once for a condition', () => {
    expect(namesIn('x > 1 && x < y')).toEqual(['x', 'y']);
  });
});
