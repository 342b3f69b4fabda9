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

interface Callbacks<Context> {
  enter?(context: Context): void;
  update?(context: Context, dt: number, machine: TableMachine<Context>): void;
  exit?(context: Context): void;
}

/** What people write when they use no library. */
class TableMachine<Context> {
  private current: Callbacks<Context>;

  constructor(
    private readonly table: Record<State, Callbacks<Context>>,
    readonly context: Context,
  ) {
    this.current = table.s0;
  }

  go(state: State): void {
    this.current.exit?.(this.context);
    this.current = this.table[state];
    this.current.enter?.(this.context);
  }

  update(dt: number): void {
    this.current.update?.(this.context, dt, this);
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

export async function change(): Promise<Job> {
  const machine = new TableMachine(await perState(import.meta.url, ringCallbacks), new Tally());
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

export async function tick(): Promise<Job> {
  const table = await perState(import.meta.url, crowdCallbacks);
  const agents = makeAgents();
  const machines = agents.map((agent) => new TableMachine(table, agent));
  return crowdJob(
    () => agents,
    () => {
      for (const machine of machines) machine.update(DT);
    },
  );
}
