// Its actions change the context in place, as every other library's hooks do here.
import {
  createActor,
  createMachine,
  type AnyActorRef,
  type AnyEventObject,
  type AnyStateNodeConfig,
} from 'xstate';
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

interface Tick {
  context: Agent;
  event: AnyEventObject;
}

export function ringState({ weight, next }: Link): AnyStateNodeConfig {
  return {
    entry: ({ context }: { context: Tally }) => (context.entered += weight),
    exit: ({ context }: { context: Tally }) => (context.left += weight),
    on: { next },
  };
}

export async function change(): Promise<Job> {
  const states = await perState(import.meta.url, ringState);
  const actor = createActor(createMachine({ initial: 's0', context: new Tally(), states })).start();
  const next = { type: 'next' };
  return ringJob(
    () => actor.getSnapshot().context,
    () => {
      for (let count = 0; count < LAPS * RING.length; count++) actor.send(next);
    },
  );
}

export const event = change;

export function crowdState({ weight, next }: Link): AnyStateNodeConfig {
  return {
    on: {
      tick: [
        {
          guard: ({ context }: { context: Agent }) => context.fuel === 1,
          target: next,
          actions: ({ context, event }: Tick) => {
            context.distance += weight * event.dt;
            context.fuel = PERIOD;
          },
        },
        {
          actions: ({ context, event }: Tick) => {
            context.distance += weight * event.dt;
            context.fuel--;
          },
        },
      ],
    },
  };
}

function startActors(
  states: Record<string, AnyStateNodeConfig>,
  agents: readonly Agent[],
): AnyActorRef[] {
  const machine = createMachine({ initial: 's0', context: ({ input }) => input as Agent, states });
  return agents.map((input) => createActor(machine, { input }).start());
}

function frameJob(actors: readonly AnyActorRef[]): Job {
  const tickEvent = { type: 'tick', dt: DT };
  return crowdJob(
    () => actors.map((actor) => (actor.getSnapshot() as { context: Agent }).context),
    () => {
      for (const actor of actors) actor.send(tickEvent);
    },
  );
}

export async function tick(): Promise<Job> {
  return frameJob(startActors(await perState(import.meta.url, crowdState), makeAgents()));
}

/** The walker, under two levels that pass the tick down. */
async function treeStates(): Promise<Record<string, AnyStateNodeConfig>> {
  const states = await perState(import.meta.url, crowdState);
  return { s0: { initial: 'middle', states: { middle: { initial: 's0', states } } } };
}

export async function tree(): Promise<Job> {
  return frameJob(startActors(await treeStates(), makeAgents()));
}

export async function snapshot(): Promise<Job> {
  const machine = createMachine({ initial: 's0', states: await treeStates() });
  const original = createActor(machine).start();
  let restored = 0;
  return {
    operations: LAPS,
    run() {
      for (let count = 0; count < LAPS; count++) {
        const copy = createActor(machine, { snapshot: original.getPersistedSnapshot() }).start();
        if (copy.getSnapshot().status === 'active') restored++;
      }
    },
    checksum: () => restored,
  };
}
