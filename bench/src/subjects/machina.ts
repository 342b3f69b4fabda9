import { createBehavioralFsm, createFsm } from 'machina';
import {
  DT,
  LAPS,
  PERIOD,
  RING,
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

interface RingState extends Record<string, unknown> {
  _onEnter(args: { ctx: Tally }): void;
  _onExit(args: { ctx: Tally }): void;
  next: State;
}

export function ringState({ weight, next }: Link): RingState {
  return {
    _onEnter({ ctx }) {
      ctx.entered += weight;
    },
    _onExit({ ctx }) {
      ctx.left += weight;
    },
    next,
  };
}

async function ring(byEvent: boolean): Promise<Job> {
  const tally = new Tally();
  const states = await perState(import.meta.url, ringState);
  const fsm = createFsm({
    id: 'ring',
    initialState: 's0',
    context: tally,
    states: states as Record<string, { next: string }>,
  });
  return ringJob(
    () => tally,
    () => {
      for (let lap = 0; lap < LAPS; lap++) {
        for (const { next } of RING) {
          if (byEvent) fsm.handle('next');
          else fsm.transition(next);
        }
      }
    },
  );
}

export const change = (): Promise<Job> => ring(false);
export const event = (): Promise<Job> => ring(true);

export function crowdState({ weight, next }: Link): {
  tick(args: { ctx: Agent }, dt: unknown): State | undefined;
} {
  return {
    tick({ ctx }, dt) {
      ctx.distance += weight * (dt as number);
      if (--ctx.fuel > 0) return undefined;
      ctx.fuel = PERIOD;
      return next;
    },
  };
}

export async function tick(): Promise<Job> {
  const states = await perState(import.meta.url, crowdState);
  const fsm = createBehavioralFsm<Agent>()({ id: 'walker', initialState: 's0', states });
  const agents = makeAgents();
  return crowdJob(
    () => agents,
    () => {
      for (const agent of agents) fsm.handle(agent, 'tick', DT);
    },
  );
}

export function make(): Job {
  return makingJob((tally) => {
    const states: Record<string, { tick: () => void }> = {};
    for (const { state } of RING) {
      const hooks = {
        _onEnter: (): void => {
          tally.entered++;
        },
        tick: (): void => {
          tally.entered--;
        },
        _onExit: (): void => {
          tally.left++;
        },
      };
      states[state] = hooks;
    }
    return createFsm({ id: 'made', initialState: 's0', context: tally, states });
  });
}
