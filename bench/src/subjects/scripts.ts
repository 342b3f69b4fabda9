// Sequences and delegates, each beside the plainer thing that it is held against.
import { defineFSM, type Definition, type Visit } from 'enum-fsm';
import { delegate } from 'enum-fsm/delegate';
import { rules } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import {
  DT,
  PERIOD,
  RING,
  STATES,
  crowdJob,
  makeAgents,
  perState,
  type Agent,
  type Job,
  type Link,
  type State,
} from '../harness.js';
import { crowd, tirelessAgents } from './enum-fsm.js';

interface Types {
  context: Agent;
}

const LONGER_THAN_THE_BENCHMARK = 1e6;

function defineRing(): Definition<State, Types> {
  return defineFSM<State, Types>({ initial: 's0', states: STATES });
}

export function waitingOnAfter(): Job {
  const definition = defineRing();
  for (const { state, next } of RING)
    rules(definition).after(state, LONGER_THAN_THE_BENCHMARK, next);
  return crowd(definition, makeAgents());
}

export function waitingInSequence(): Job {
  const definition = defineRing();
  for (const { state, next } of RING)
    sequence(definition, state).wait(LONGER_THAN_THE_BENCHMARK).go(next);
  return crowd(definition, makeAgents());
}

/** The bare tick's hook, with `dt` as its argument. */
export function stepHook({ weight, next }: Link): (visit: Visit<State, Types>, dt: number) => void {
  return ({ context, go }, dt) => {
    context.distance += weight * dt;
    if (--context.fuel > 0) return;
    context.fuel = PERIOD;
    go(next);
  };
}

export async function delegated(agents: Agent[] = makeAgents()): Promise<Job> {
  const definition = defineRing();
  const fixedUpdate = delegate<[dt: number]>('fixedUpdate');
  const hooks = await perState(import.meta.url, stepHook);
  for (const state of STATES) fixedUpdate.on(definition, state, hooks[state]);
  const machines = agents.map((agent) => definition.spawn(agent).start());
  return crowdJob(
    () => agents,
    () => {
      for (const machine of machines) fixedUpdate(machine, DT);
    },
  );
}

export const delegatedIdle = (): Promise<Job> => delegated(tirelessAgents());
export const waitingInSequenceIdle = waitingInSequence;
