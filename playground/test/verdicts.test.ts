// Answers for charts whose inputs stand still, so that the machine's next step can judge them.
import { createFSM } from 'enum-fsm';
import { loadChart } from 'enum-fsm/chart';
import { describe } from 'enum-fsm/inspect';
import { restore, save } from 'enum-fsm/save';
import { expect, test, vi } from 'vitest';
import { roll } from '../../examples/shared/random';
import { explanation } from '../src/answers/explanation';
import { figureOfChart } from '../src/figure/from-chart';

vi.stubGlobal('CSS', { supports: () => true });

function running(states: object, values: object) {
  const chart = { version: 1, initial: 'a', states };
  const inputs = Object.fromEntries(Object.entries(values).map(([name, it]) => [name, () => it]));
  const machine = createFSM();
  loadChart(machine, chart, { inputs });
  machine.start();
  const figure = figureOfChart(chart);
  const ask = (...path) =>
    explanation(
      { figure, description: describe(machine), saved: save(machine), inputs: () => inputs },
      ['states', ...path],
    );
  return { machine, ask };
}

test('a state is called ready exactly if the next step enters it', () => {
  const dice = { seed: 3 };
  const pick = (items) => items[Math.floor(roll(dice, 0, items.length))];
  const names = ['a', 'b', 'c', 'd'];
  const part = () => pick(['On', '!On', 'Off', 'heat > 2', 'heat < 2', '(Off || heat == 3)']);
  const condition = () =>
    pick([part(), `${part()} && ${part()}`, `${part()} || ${part()} && ${part()}`]);
  const rule = (targets) =>
    pick([
      { when: condition(), to: pick(targets) },
      { when: condition(), to: pick(targets) },
      { when: condition(), to: 'Remain', else: pick(targets) },
      { switch: 'heat', cases: { 2: pick(targets), 3: pick(targets) } },
    ]);
  let moves = 0;
  for (let round = 0; round < 150; round++) {
    const own = { rules: [rule(names.slice(1)), rule(names.slice(1))] };
    const states = { '*': { rules: [rule(names), rule(names)] }, a: own, b: {}, c: {}, d: {} };
    const { machine, ask } = running(states, { On: true, Off: false, heat: pick([1, 2, 3]) });
    const ready = names.filter((name) => ask(name).startsWith('Ready'));

    machine.update(0);

    expect(ready, JSON.stringify(states)).toEqual(machine.is('a') ? [] : [machine.state]);
    moves += ready.length;
  }
  expect(moves).toBeGreaterThan(50);
});

test('a value is not rounded onto the limit that it is compared with', () => {
  const { ask } = running(
    { a: { rules: [{ when: 'heat >= 5', to: 'b' }] }, b: {} },
    { heat: 4.9991 },
  );

  expect(ask('b')).toMatch(/^Not now: heat >= 5 fails \(heat is 4\.999\)\./);
});

test('a shorter timer comes first, and a restored machine has the same time left', () => {
  const rules = [
    { after: 3, to: 'b' },
    { after: 2, to: 'c' },
  ];
  const [{ machine }, copy] = [1, 2].map(() => running({ a: { rules }, b: {}, c: {} }, {}));
  machine.update(0.5);

  restore(copy.machine, save(machine));

  expect(copy.ask('c')).toMatch(/^Not yet: its timer of 2 s has 1\.5 s left\./);
  expect(copy.ask('b')).toMatch(/^Not now: another rule, to "c", comes first/);
});
