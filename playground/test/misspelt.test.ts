import { expect, test } from 'vitest';
import { misspeltInputs } from '../src/chart/misspelt';

const slipsIn = (...conditions: string[]) =>
  misspeltInputs({
    version: 1,
    states: { a: { rules: conditions.map((when) => ({ when, to: 'a' })) } },
  }).map(({ slip }) => [slip.name, slip.meant]);

test.each(['Lockd', 'Lockedd', 'Lacked', 'Lokced'])(
  '%s is a slip for the more used Locked',
  (slip) => {
    expect(slipsIn(slip, 'Locked', '!Locked')).toEqual([[slip, 'Locked']]);
  },
);

test('a built-in input can be misspelt too', () => {
  expect(slipsIn('tiem > 2')).toEqual([['tiem', 'time']]);
});

test.each([
  ['hp', 'mp'],
  ['key1', 'key2'],
  ['posX', 'posY'],
  ['pos_x', 'pos_y'],
  ['Locked', 'locked'],
  ['Locked', 'Unlocked'],
])('%s and %s are no slip', (one, other) => {
  expect(slipsIn(one, other)).toEqual([]);
});
