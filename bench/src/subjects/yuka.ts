import * as yuka from 'yuka';
import {
  DT,
  LAPS,
  PERIOD,
  RING,
  STATES,
  Tally,
  crowdJob,
  makeAgents,
  makingJob,
  perState,
  ringJob,
  type Agent,
  type Job,
  type Link,
  type State,
} from '../harness.js';

// Its typings ask for a GameEntity as the owner, though any object works and a light one is fairer.
type Owner<T> = T & yuka.GameEntity;

function emptyMachineFor<T>(owner: T): yuka.StateMachine<Owner<T>> {
  return new yuka.StateMachine(owner as Owner<T>);
}

function machineFor<T>(
  owner: T,
  states: Record<State, yuka.State<Owner<T>>>,
): yuka.StateMachine<Owner<T>> {
  const machine = emptyMachineFor(owner);
  for (const state of STATES) machine.add(state, states[state]);
  return machine.changeTo('s0');
}

export function ringState({ weight }: Link): yuka.State<Owner<Tally>> {
  return new (class extends yuka.State<Owner<Tally>> {
    override enter(tally: Tally): void {
      tally.entered += weight;
    }
    override exit(tally: Tally): void {
      tally.left += weight;
    }
  })();
}

export async function change(): Promise<Job> {
  const tally = new Tally();
  const machine = machineFor(tally, await perState(import.meta.url, ringState));
  return ringJob(
    () => tally,
    () => {
      for (let lap = 0; lap < LAPS; lap++) for (const { next } of RING) machine.changeTo(next);
    },
  );
}

type Walker = Agent & { machine: yuka.StateMachine<Owner<Walker>> };

export function crowdState({ weight, next }: Link): yuka.State<Owner<Walker>> {
  return new (class extends yuka.State<Owner<Walker>> {
    override execute(agent: Walker): void {
      agent.distance += weight * DT;
      if (--agent.fuel > 0) return;
      agent.fuel = PERIOD;
      agent.machine.changeTo(next);
    }
  })();
}

export async function tick(): Promise<Job> {
  const states = await perState(import.meta.url, crowdState);
  const agents = makeAgents() as Walker[];
  const machines = agents.map((agent) => (agent.machine = machineFor(agent, states)));
  return crowdJob(
    () => agents,
    () => {
      for (const machine of machines) machine.update();
    },
  );
}

class Counting extends yuka.State<Owner<Tally>> {
  override enter(tally: Tally): void {
    tally.entered++;
  }
  override execute(tally: Tally): void {
    tally.entered--;
  }
  override exit(tally: Tally): void {
    tally.left++;
  }
}

export function make(): Job {
  return makingJob((tally) => {
    const machine = emptyMachineFor(tally);
    for (const state of STATES) machine.add(state, new Counting());
    return machine.changeTo('s0');
  });
}
