// Every state of every scene, asked for from everywhere: the ways that an answer names are real.
import { createFSM } from 'enum-fsm';
import { loadChart } from 'enum-fsm/chart';
import { describe as describeMachine } from 'enum-fsm/inspect';
import { send } from 'enum-fsm/rules';
import { save } from 'enum-fsm/save';
import { describe, expect, test, vi } from 'vitest';
import { roll } from '../../examples/shared/random';
import { explanation, witnessOf, type Witness } from '../src/answers/explanation';
import { figureOfChart } from '../src/figure/from-chart';
import { figuresIn } from '../src/figure/model';
import { Runner } from '../src/run/runner';
import { SCENARIOS } from '../src/scenarios';
import { everyStanding, faultsOf, standingOf } from './support/ways';

vi.stubGlobal('CSS', { supports: () => true });
vi.stubGlobal('localStorage', { getItem: () => null });

function faultsSeenBy(witness: Witness) {
  const { description, saved } = witness;
  const standing = standingOf(description);
  // `Default` leads to where the machine began.
  const begun = { ...description, initial: saved?.origin ?? description.initial };
  return figuresIn(witness.figure)
    .flatMap(({ boxes }) => boxes.filter(({ kind }) => kind === 'state'))
    .flatMap(({ path }) => {
      const goal = path.filter((_, at) => at % 4 === 1).join('/');
      if (standing.includes(goal)) return [];
      const answer = explanation(witness, path);
      const faults = faultsOf(answer, begun, goal);
      return faults.map((fault) => `${goal} from ${standing}: ${fault}\n${answer}`);
    });
}

/** A description in which these states are active. */
function placed(machine, standing: string[], parent = '') {
  const states = machine.states.map((state) => ({
    ...state,
    active: standing.includes(parent + state.name),
    children: state.children.map((it) => placed(it, standing, `${parent}${state.name}/`)),
  }));
  return { ...machine, states };
}

function actorsOf(runner: Runner) {
  return runner.scene.simulation.actors.map((_, index) => {
    runner.follow(index);
    return witnessOf(runner.live.getState());
  });
}

describe.each(Object.entries(SCENARIOS))('%s', (name, scenario) => {
  test('from every state, with no more known than of a connected game', () => {
    const faults = actorsOf(new Runner(scenario)).flatMap(({ figure, description }) =>
      everyStanding(description).flatMap((standing) =>
        faultsSeenBy({ figure, description: placed(description, standing), standstill: undefined }),
      ),
    );

    expect(faults).toEqual([]);
  });

  test('from each state of a run, with its inputs and its history', () => {
    const runner = new Runner(scenario);
    const { simulation, keypad } = runner.scene;
    const dice = { seed: 1 };
    const seen = new Set();
    const faults = [];
    for (let tick = 0; tick < 4000; tick++) {
      // The player does nothing unless keys are pressed.
      if (name === 'player')
        for (const { key } of scenario.keys) keypad.set(key, roll(dice) < 0.03);
      simulation.step(1 / 60);
      if (tick % 10) continue;
      for (const [index, witness] of actorsOf(runner).entries()) {
        const key = `${index} ${standingOf(witness.description)}`;
        if (seen.has(key) || witness.standstill) continue;
        seen.add(key);
        faults.push(...faultsSeenBy(witness));
      }
    }

    expect(faults).toEqual([]);
    expect(seen.size).toBeGreaterThan(name === 'own' ? 0 : 3);
  });
});

test('random charts with regions, history and jumps', () => {
  const dice = { seed: 5 };
  const pick = (items) => items[Math.floor(roll(dice, 0, items.length))];
  const targets = ['/a', '/b', '/c', 'b/d', 'b/e', 'b/f', 'b/g', 'b/h', 'c/i', 'c/j'];
  let events = 0;
  const machineOf = (names: string[], children = {}) => {
    const rule = () => ({ event: `e${events++}`, to: pick(pick([names, names, targets])) });
    const stateOf = (name) => ({
      rules: Array.from({ length: pick([0, 1, 1, 2]) }, rule),
      children: children[name]?.map((it) => ({ ...machineOf(it), history: roll(dice) < 0.3 })),
    });
    return { initial: names[0], states: Object.fromEntries(names.map((it) => [it, stateOf(it)])) };
  };

  for (let round = 0; round < 150; round++) {
    events = 0;
    const children = { b: [[...'def'], [...'gh']], c: [[...'ij']] };
    const chart = { version: 1, ...machineOf([...'abc'], children) };
    const machine = createFSM();
    loadChart(machine, chart);
    machine.start();
    for (let sent = 0; sent < 30; sent++) send(machine, `e${Math.floor(roll(dice, 0, events))}`);
    const known = { description: describeMachine(machine), saved: save(machine) };

    const faults = faultsSeenBy({ ...known, figure: figureOfChart(chart), standstill: undefined });

    expect(faults, JSON.stringify(chart)).toEqual([]);
  }
});
