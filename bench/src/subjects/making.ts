// A controller in a class describes its machine once per entity.
import { createFSM, type FSM } from 'enum-fsm';
import { rules } from 'enum-fsm/rules';
import { RING, makingJob, type Job, type State, type Tally } from '../harness.js';

function withHooks(tally: Tally): FSM<State> {
  const fsm = createFSM<State>({ initial: 's0' });
  for (const { state } of RING)
    fsm.on(state, {
      enter: () => {
        tally.entered++;
      },
      update: () => {
        tally.entered--;
      },
      exit: () => {
        tally.left++;
      },
    });
  return fsm.start();
}

function withRules(tally: Tally): FSM<State> {
  const fsm = createFSM<State>({ initial: 's0' });
  const table = rules(fsm);
  for (const { state, next, weight } of RING)
    table
      .when(state, () => tally.left > 0, next)
      .after(state, weight, next)
      .onEvent(state, 'next', next);
  if (fsm.start().running) tally.entered++;
  return fsm;
}

export const make = (): Job => makingJob(withHooks);
export const makeKept = (): Job => makingJob(withHooks, []);
export const makeRuled = (): Job => makingJob(withRules);
