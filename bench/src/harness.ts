/** One library, set up for one kind of work. */
export interface Job {
  /** How many operations one call of `run` does. */
  readonly operations: number;
  run(): void;
  /** A sum of the work done so far, which must come out the same for every library. */
  checksum(): number;
}

export type Setup = () => Job | Promise<Job>;

export function heapAfterCollecting(): number {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed;
}

export const STATES = ['s0', 's1', 's2', 's3', 's4', 's5', 's6', 's7'] as const;
export type State = (typeof STATES)[number];

/** A state's place in the ring. */
export interface Link {
  readonly state: State;
  readonly next: State;
  readonly weight: number;
}

export const RING: readonly Link[] = STATES.map((state, index) => ({
  state,
  next: STATES[(index + 1) % STATES.length] as State,
  weight: index + 1,
}));

/**
 * Calls an exported function once per state, each time from a fresh copy of its module. That gives
 * every state function literals of its own, as in a real game, so V8 cannot inline them as one.
 */
export async function perState<Result>(
  moduleUrl: string,
  make: (link: Link) => Result,
): Promise<Record<State, Result>> {
  const results: Partial<Record<State, Result>> = {};
  for (const link of RING) {
    const copy = (await import(`${moduleUrl}?${link.state}`)) as Record<string, typeof make>;
    results[link.state] = (copy[make.name] as typeof make)(link);
  }
  return results as Record<State, Result>;
}

/** What the hooks of a ring add to. */
export class Tally {
  entered = 0;
  left = 0;
}

export const LAPS = 250;

/** A job of laps around the ring. Starting is not counted, as some libraries run no hook for it. */
export function ringJob(tally: () => Tally, laps: () => void): Job {
  const sum = (): number => tally().entered * 3 + tally().left;
  const atStart = sum();
  return { operations: LAPS * RING.length, run: laps, checksum: () => sum() - atStart };
}

export const CROWD = 10_000;
export const DT = 1 / 60;
/** Frames between an agent's changes: 2% of a crowd changes each frame. */
export const PERIOD = 50;

export class Agent {
  distance = 0.5;
  fuel: number;

  constructor(index: number) {
    this.fuel = 1 + (index % PERIOD);
  }
}

export function makeAgents(count: number = CROWD): Agent[] {
  return Array.from({ length: count }, (_, index) => new Agent(index));
}

/** A job of one frame for a crowd. */
export function crowdJob(agents: () => readonly Agent[], frame: () => void): Job {
  return {
    operations: agents().length,
    run: frame,
    checksum: () =>
      Math.round(agents().reduce((sum, agent) => sum + agent.distance + agent.fuel, 0)),
  };
}

const BATCH = 1000;

/** A job of making machines and starting them. They are added to `kept`, if that is given. */
export function makingJob(make: (tally: Tally) => unknown, kept?: unknown[]): Job {
  const tally = new Tally();
  const latest: unknown[] = [];
  return {
    operations: BATCH,
    run() {
      for (let count = 0; count < BATCH; count++) {
        latest[0] = make(tally);
        kept?.push(latest[0]);
      }
    },
    checksum: () => tally.entered,
  };
}
