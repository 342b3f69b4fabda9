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

export interface Callbacks<Context> {
  enter?(context: Context): void;
  update?(context: Context, dt: number, machine: Machine<Context>): void;
  exit?(context: Context): void;
}

interface Machine<Context> {
  readonly context: Context;
  go(state: State): void;
  update(dt: number): void;
}

type Table<Context> = Record<State, Callbacks<Context>>;
export type MachineClass = new <Context>(
  table: Table<Context>,
  context: Context,
) => Machine<Context>;

/** What people write when they use no library: callbacks, looked up by the current state. */
class TableMachine<Context> implements Machine<Context> {
  private state: State = 's0';

  constructor(
    private readonly table: Table<Context>,
    readonly context: Context,
  ) {}

  go(state: State): void {
    this.table[this.state].exit?.(this.context);
    this.state = state;
    this.table[state].enter?.(this.context);
  }

  update(dt: number): void {
    this.table[this.state].update?.(this.context, dt, this);
  }
}

export function ringCallbacks({ weight }: Link): Callbacks<Tally> {
  return {
    enter(tally) {
      tally.entered += weight;
    },
    exit(tally) {
      tally.left += weight;
    },
  };
}

export async function change(Kind: MachineClass = TableMachine): Promise<Job> {
  const machine = new Kind(await perState(import.meta.url, ringCallbacks), new Tally());
  return ringJob(
    () => machine.context,
    () => {
      for (let lap = 0; lap < LAPS; lap++) for (const { next } of RING) machine.go(next);
    },
  );
}

export function crowdCallbacks({ weight, next }: Link): Callbacks<Agent> {
  return {
    update(agent, dt, machine) {
      agent.distance += weight * dt;
      if (--agent.fuel > 0) return;
      agent.fuel = PERIOD;
      machine.go(next);
    },
  };
}

export async function tick(Kind: MachineClass = TableMachine): Promise<Job> {
  const table = await perState(import.meta.url, crowdCallbacks);
  const agents = makeAgents();
  const machines = agents.map((agent) => new Kind(table, agent));
  return crowdJob(
    () => agents,
    () => {
      for (const machine of machines) machine.update(DT);
    },
  );
}
