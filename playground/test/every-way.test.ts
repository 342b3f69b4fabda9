// Every state of every scene, asked for from everywhere: the ways that an answer names are real.
import { describe, expect, test, vi } from 'vitest';
import { roll } from '../../examples/shared/random';
import { explanation, witnessOf, type Witness } from '../src/answers/explanation';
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
