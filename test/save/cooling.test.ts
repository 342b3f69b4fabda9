import { createFSM } from 'enum-fsm';
import { loadChart } from 'enum-fsm/chart';
import { restore, save } from 'enum-fsm/save';
import { cooldown } from 'enum-fsm/timing';
import { expect, it } from 'vitest';

const chartOf = (states) => ({ version: 1, initial: 'a', states: { a: {}, b: {}, ...states } });

it.each([
  ['a reload', (fsm) => loadChart(fsm, chartOf({}))],
  ['clear()', (fsm) => loadChart(fsm.clear(), chartOf({}))],
])('loads a snapshot whose cooling state %s has taken away', (_, takeAway) => {
  const [original, copy] = [createFSM(), createFSM()];
  loadChart(original, chartOf({ dash: {} }));
  cooldown(original, 'dash', 5);
  for (const state of ['dash', 'a', 'b']) original.go(state);
  takeAway(original);
  loadChart(copy, chartOf({}));

  restore(copy, save(original));

  expect(copy.state).toBe('b');
});
