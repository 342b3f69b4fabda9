import { createFSM } from 'enum-fsm';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { expect, it } from 'vitest';

function stateAfterTick(table, inputs) {
  const fsm = createFSM({ initial: 'Roam' });
  loadChart(fsm, parseTable(`${table}\n[Fire]`), { inputs: { Arrived: () => true, ...inputs } });
  fsm.update();
  return fsm.state;
}

it.each([
  [true, 'Roam'],
  [false, 'Fire'],
])(
  "ends the initial state's list at a condition that leads to Default: if %s, in %s",
  (holds, state) => {
    const table = '[Roam]\nNobodyNear>Default\nArrived>Fire';

    expect(stateAfterTick(table, { NobodyNear: () => holds })).toBe(state);
  },
);

it("still tries the state's own rules after such a condition of every state", () => {
  expect(stateAfterTick('[*]\nArrived>Default\n[Roam]\nArrived>Fire')).toBe('Fire');
});
