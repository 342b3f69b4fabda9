import { action, createMachine, guard, interpret, state, transition } from 'robot3';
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
} from '../harness.js';

type RobotState = ReturnType<typeof state>;

interface Service {
  send(event: unknown): void;
}

function start(states: Record<string, RobotState>): (context: unknown) => Service {
  const machine = createMachine('s0', states, (context: unknown) => context);
  return (context) => interpret(machine as never, () => undefined, context as never);
}

/** Robot has no exit hooks, so both are actions of the transition. */
export function ringState({ weight, next }: Link): RobotState {
  const nextWeight = (weight % RING.length) + 1;
  return state(
    transition(
      'next',
      next,
      action((tally: Tally) => (tally.left += weight)),
      action((tally: Tally) => (tally.entered += nextWeight)),
    ),
  );
}

export async function change(): Promise<Job> {
  const tally = new Tally();
  const service = start(await perState(import.meta.url, ringState))(tally);
  return ringJob(
    () => tally,
    () => {
      for (let count = 0; count < LAPS * RING.length; count++) service.send('next');
    },
  );
}

export const event = change;

export function crowdState({ state: self, weight, next }: Link): RobotState {
  return state(
    transition(
      'tick',
      next,
      guard((agent: Agent) => agent.fuel === 1),
      action((agent: Agent, { dt }: { dt: number }) => {
        agent.distance += weight * dt;
        agent.fuel = PERIOD;
      }),
    ),
    transition(
      'tick',
      self,
      action((agent: Agent, { dt }: { dt: number }) => {
        agent.distance += weight * dt;
        agent.fuel--;
      }),
    ),
  );
}

export async function tick(): Promise<Job> {
  const agents = makeAgents();
  const services = agents.map(start(await perState(import.meta.url, crowdState)));
  const tickEvent = { type: 'tick', dt: DT };
  return crowdJob(
    () => agents,
    () => {
      for (const service of services) service.send(tickEvent);
    },
  );
}
