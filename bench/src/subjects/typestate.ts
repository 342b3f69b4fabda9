import { typestate } from 'typestate';
import {
  LAPS,
  RING,
  Tally,
  perState,
  ringJob,
  type Job,
  type Link,
  type State,
} from '../harness.js';

type Machine = typestate.FiniteStateMachine<State>;

function ringMachine(): Machine {
  const fsm = new typestate.FiniteStateMachine<State>('s0');
  for (const { state, next } of RING) fsm.from(state).to(next);
  return fsm;
}

export function ringBinder({ state, weight }: Link): (fsm: Machine, tally: Tally) => void {
  return (fsm, tally) => {
    fsm.on(state, () => (tally.entered += weight));
    fsm.onExit(state, () => {
      tally.left += weight;
      return true;
    });
  };
}

export async function change(): Promise<Job> {
  const tally = new Tally();
  const fsm = ringMachine();
  for (const bind of Object.values(await perState(import.meta.url, ringBinder))) bind(fsm, tally);
  return ringJob(
    () => tally,
    () => {
      for (let lap = 0; lap < LAPS; lap++) for (const { next } of RING) fsm.go(next);
    },
  );
}
