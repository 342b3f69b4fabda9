import { typestate } from 'typestate';
import {
  DT,
  LAPS,
  PERIOD,
  RING,
  Tally,
  crowdJob,
  makeAgents,
  perState,
  ringJob,
  type Agent,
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

/** TypeState has no update hooks, so they are looked up by its current state. */
export function crowdUpdate({
  weight,
  next,
}: Link): (agent: Agent, dt: number, fsm: Machine) => void {
  return (agent, dt, fsm) => {
    agent.distance += weight * dt;
    if (--agent.fuel > 0) return;
    agent.fuel = PERIOD;
    fsm.go(next);
  };
}

export async function tick(): Promise<Job> {
  const updates = await perState(import.meta.url, crowdUpdate);
  const agents = makeAgents();
  const walkers = agents.map((agent) => ({ agent, fsm: ringMachine() }));
  return crowdJob(
    () => agents,
    () => {
      for (const { agent, fsm } of walkers) updates[fsm.currentState](agent, DT, fsm);
    },
  );
}
