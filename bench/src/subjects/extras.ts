import { defineFSM, type Definition, type Visit } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { rules, send, type Rules } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { strategies } from 'enum-fsm/strategy';
import {
  LAPS,
  PERIOD,
  RING,
  makeAgents,
  perState,
  ringJob,
  type Agent,
  type Job,
  type Link,
  type State,
} from '../harness.js';
import { crowd, defineWalker, ringMachine, tirelessAgents } from './enum-fsm.js';

interface Types {
  context: Agent;
}

function refuel({ context }: Visit<State, Types>): void {
  context.fuel ||= PERIOD;
}

export function ruleLines({ state, next, weight }: Link): (table: Rules<State, Types>) => void {
  return (table) =>
    table
      .when(state, ({ context }) => context.distance < -weight, next)
      .when(state, ({ context }) => --context.fuel === 0, next)
      .after(state, 1e6, next);
}

export async function ruled(agents: Agent[] = makeAgents()): Promise<Job> {
  const definition = defineFSM<State, Types>({ initial: 's0' }).on('*', refuel);
  for (const add of Object.values(await perState(import.meta.url, ruleLines)))
    add(rules(definition));
  return crowd(definition, agents);
}

export const ruledIdle = (): Promise<Job> => ruled(tirelessAgents());

export async function event(): Promise<Job> {
  const fsm = await ringMachine();
  for (const { state, next } of RING) rules(fsm).onEvent(state, 'next', next);
  return ringJob(
    () => fsm.context,
    () => {
      for (let count = 0; count < LAPS * RING.length; count++) send(fsm, 'next');
    },
  );
}

/** The walker, under two levels that pass the tick down. */
async function defineTree(): Promise<Definition<'top', Types>> {
  const top = defineFSM<'top', Types>({ initial: 'top' });
  const middle = defineFSM<'middle', Types>({ initial: 'middle' });
  nest(top, 'top', middle);
  nest(middle, 'middle', await defineWalker());
  return top;
}

export const tree = async (): Promise<Job> => crowd(await defineTree(), makeAgents());
export const treeIdle = async (): Promise<Job> => crowd(await defineTree(), tirelessAgents());

export async function snapshot(): Promise<Job> {
  const definition = await defineTree();
  const agent = makeAgents(1)[0] as Agent;
  const original = definition.spawn(agent).start();
  const copy = definition.spawn(agent);
  let restored = 0;
  return {
    operations: LAPS,
    run() {
      for (let count = 0; count < LAPS; count++) {
        restore(copy, save(original));
        if (copy.running) restored++;
      }
    },
    checksum: () => restored,
  };
}

type Score = (visit: Visit<State, Types>) => number;

/** The favourite moves on every `PERIOD` frames. */
export function wholeScore({ weight }: Link): Score {
  return ({ context }) => (Math.floor(context.fuel / PERIOD) + weight) % RING.length;
}

export function fractionalScore({ weight }: Link): Score {
  return ({ context }) => context.distance / weight;
}

async function competing(score: (link: Link) => Score, fuelPerFrame: number): Promise<Job> {
  const definition = defineFSM<State, Types>({ initial: 's0' }).on('*', {
    update: ({ context }) => (context.fuel += fuelPerFrame),
  });
  strategies(definition, await perState(import.meta.url, score));
  return crowd(definition, makeAgents());
}

export const strategy = (): Promise<Job> => competing(wholeScore, 1);
export const strategyIdle = (): Promise<Job> => competing(wholeScore, 0);
export const strategyFractions = (): Promise<Job> => competing(fractionalScore, 0);
