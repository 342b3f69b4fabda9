import { createFSM, defineFSM, type Definition, type FSM, type Hooks } from 'enum-fsm';
import {
  Agent,
  CROWD,
  DT,
  LAPS,
  PERIOD,
  RING,
  STATES,
  Tally,
  crowdJob,
  makeAgents,
  perState,
  ringJob,
  type Job,
  type Link,
  type State,
} from '../harness.js';

export function ringHooks({ weight }: Link): Hooks<State, { context: Tally }> {
  return {
    enter({ context }) {
      context.entered += weight;
    },
    exit({ context }) {
      context.left += weight;
    },
  };
}

export async function ringMachine(): Promise<FSM<State, { context: Tally }>> {
  const hooks = await perState(import.meta.url, ringHooks);
  const fsm = createFSM<State, { context: Tally }>({ initial: 's0', context: new Tally() });
  for (const state of STATES) fsm.on(state, hooks[state]);
  return fsm.start();
}

export async function change(): Promise<Job> {
  const fsm = await ringMachine();
  return ringJob(
    () => fsm.context,
    () => {
      for (let lap = 0; lap < LAPS; lap++) for (const { next } of RING) fsm.go(next);
    },
  );
}

export function crowdHooks({ weight, next }: Link): Hooks<State, { context: Agent }> {
  return {
    update({ context, dt, go }) {
      context.distance += weight * dt;
      if (--context.fuel > 0) return;
      context.fuel = PERIOD;
      go(next);
    },
  };
}

export async function defineWalker(): Promise<Definition<State, { context: Agent }>> {
  const hooks = await perState(import.meta.url, crowdHooks);
  const walker = defineFSM<State, { context: Agent }>({ initial: 's0' });
  for (const state of STATES) walker.on(state, hooks[state]);
  return walker;
}

/** A job of one frame for a machine per agent. */
export function crowd(
  definition: Pick<Definition<string, { context: Agent }>, 'spawn'>,
  agents: Agent[],
): Job {
  const machines = agents.map((agent) => definition.spawn(agent));
  return crowdJob(
    () => machines.map((machine) => machine.context),
    () => {
      for (const machine of machines) machine.update(DT);
    },
  );
}

export async function tick(agents: Agent[] = makeAgents()): Promise<Job> {
  return crowd(await defineWalker(), agents);
}

export function million(): Promise<Job> {
  return tick(makeAgents(1_000_000));
}

/** Agents whose fuel outlasts the benchmark, so that nothing changes. */
export function tirelessAgents(): Agent[] {
  return makeAgents().map((agent) => Object.assign(agent, { fuel: 1e9 }));
}

export function idle(): Promise<Job> {
  return tick(tirelessAgents());
}

/** Each run fills more places with ticked machines. The places and the context are there before. */
export async function spawn(): Promise<Job> {
  const walker = await defineWalker();
  const agent = Object.assign(new Agent(0), { fuel: 1e9 });
  const places = new Array<unknown>(CROWD * 200).fill(undefined);
  let used = 0;
  return {
    operations: CROWD,
    run() {
      for (let count = 0; count < CROWD; count++) {
        const machine = walker.spawn(agent);
        machine.update(DT);
        places[used++] = machine;
      }
    },
    checksum: () => places.filter(Boolean).length,
  };
}
