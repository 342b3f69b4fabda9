// Machines with a long past, which should cost no more than those with a short one.
import assert from 'node:assert/strict';
import { createFSM, type FSM } from 'enum-fsm';
import { loadChart, type Chart } from 'enum-fsm/chart';
import { rules } from 'enum-fsm/rules';
import { cooldown } from 'enum-fsm/timing';
import { DT } from '../harness.js';
import type { Scenario } from './plan.js';

const TICKS = 1000;
const NEVER_DUE = 1e6;

function quietTicks(fsm: FSM<string>): () => void {
  return () => {
    const { state } = fsm;
    for (let count = 0; count < TICKS; count++) fsm.update(DT);
    assert(fsm.running && fsm.state === state);
  };
}

/** The condition holds, and its target is active, so that each tick looks the path up and stays. */
const WITH_PATH: Chart = {
  version: 1,
  initial: 'outer',
  states: {
    outer: {
      rules: [{ when: 'time >= 0', to: 'outer/inner' }],
      children: [{ initial: 'inner', states: { inner: {} } }],
    },
  },
};

export const afterReloads: Scenario = (reloads) => {
  const fsm = createFSM<string>();
  for (let count = 0; count < reloads; count++) {
    loadChart(fsm, WITH_PATH);
    fsm.update(DT);
  }
  return quietTicks(fsm);
};

/** A visit remembers both kinds of timer: the delay that it drew, and the callback that has run. */
export const afterClears: Scenario = (clears) => {
  const fsm = createFSM<string>({ initial: 'a', states: ['a', 'b'] }).start();
  let fired = 0;
  for (let count = 0; count < clears; count++) {
    rules(fsm.clear())
      .after('a', () => NEVER_DUE, 'b')
      .after('a', DT, () => {
        fired++;
      });
    fsm.update(DT);
  }
  assert.equal(fired, clears);
  return quietTicks(fsm);
};

/** Its lap leaves every state once. Each cooldown is over two ticks later. */
function coolingRing(size: number): { fsm: FSM<string>; lap: () => void } {
  const states = Array.from({ length: size }, (_, index) => `s${index}`);
  const fsm = createFSM<string>({ initial: 'start', states: ['start', ...states] });
  cooldown(fsm, states, 2 * DT);
  fsm.start();
  const lap = (): void => {
    for (const state of [...states, 'start']) {
      assert(fsm.go(state));
      fsm.update(DT);
    }
  };
  return { fsm, lap };
}

export const cooldownLap: Scenario = (size) => coolingRing(size).lap;

export const afterCooldowns: Scenario = (size) => {
  const { fsm, lap } = coolingRing(size);
  lap();
  return quietTicks(fsm);
};
