import { GO, changeIfAlive, commit, whyRefused } from './engine.js';
import type { Machine } from './machine.js';
import type { Cause } from './moments.js';
import type { Node } from './node.js';
import { Phase } from './phase.js';
import { Slot, type Cell } from './slot.js';
import { catchUp } from './step.js';
import type { StateId } from './type-helpers.js';
import type * as Public from './types.js';
import { workOf } from './work.js';

type Go = (to: StateId, data?: unknown) => boolean;

/** The method that Node, Bun and Deno call to print an object. */
export const PRINT: unique symbol = Symbol.for('nodejs.util.inspect.custom');

const controllers = new Slot<Visit, AbortController>();

/** One stay in one state. Its public members are documented in `types.ts`. */
export class Visit implements Public.Visit {
  readonly data: unknown;
  phase: Phase = Phase.Live;
  /** Its clock, of which `time` is a reading that is never stale. */
  elapsed = 0;
  private bound: Go | undefined = undefined;
  from: StateId | undefined = undefined;
  cells: Cell | undefined = undefined;
  /** The time that had passed between its last two ticks, as it does under `realtime`. */
  declare gap: number;

  constructor(
    readonly machine: Machine,
    readonly node: Node,
    data?: unknown,
  ) {
    this.data = data;
  }

  get context(): unknown {
    return this.machine.context;
  }

  get state(): StateId {
    return this.node.id;
  }

  get time(): number {
    catchUp(this.machine);
    return this.elapsed;
  }

  get dt(): number {
    return this.machine.root.dt + this.gap;
  }

  get entering(): boolean {
    return workOf(this).some(({ role }) => role === 'enter');
  }

  get signal(): AbortSignal {
    const controller = controllers.get(this) ?? controllers.set(this, new AbortController());
    if (this.phase === Phase.Ended) controller.abort();
    return controller.signal;
  }

  /** Bound so that it can be destructured, and only on demand so that a change stays cheap. */
  get go(): Go {
    return (this.bound ??= go.bind(this));
  }

  /** For logs and test output, which would otherwise show the whole machine. */
  toJSON(): object {
    const { state, data, time } = this;
    return { state, data, time };
  }

  [PRINT](): object {
    return { ...this.toJSON(), state: this.node.name };
  }

  end(): void {
    this.phase = Phase.Ended;
    if (this.cells !== undefined) controllers.get(this)?.abort();
    this.machine.graph.moments.ended?.(this);
  }

  depart(next: Visit | undefined): Departure {
    return new DepartureFields(this, next) as unknown as Departure;
  }
}

// Few visits have a gap of their own. A slot would make `dt` too long for V8 to inline, and so box it.
Visit.prototype.gap = 0;

/** What the exit hooks get: a visit that is born `Leaving`, with a signal of its own. */
export type Departure = Visit & Public.Departure;

/** It inherits from `Visit` without `extends`, as a call of `super` would slow every change. */
const DepartureFields = class {
  phase: Phase = Phase.Leaving;
  cells: Cell | undefined = undefined;

  constructor(
    private readonly visit: Visit,
    private readonly next: Visit | undefined,
  ) {}

  get to(): StateId | undefined {
    return this.next?.state;
  }

  get toData(): unknown {
    return this.next?.data;
  }

  get machine(): Machine {
    return this.visit.machine;
  }

  get node(): Node {
    return this.visit.node;
  }

  get data(): unknown {
    return this.visit.data;
  }

  get elapsed(): number {
    return this.visit.elapsed;
  }
};
Object.setPrototypeOf(DepartureFields.prototype, Visit.prototype);

function go(this: Visit, to: StateId, data?: unknown): boolean {
  const node = this.machine.graph.node(to);
  catchUp(this.machine, true);
  return goAtOnce(this, this, node, data, GO);
}

/** Judges the request of a visit, or of its machine, at once. `job` makes an accepted change. */
export function goAtOnce(
  asker: Machine | Visit,
  visit: Visit,
  to: Node,
  data: unknown,
  cause: Cause,
  job?: typeof changeIfAlive,
): boolean {
  const { machine } = visit;
  const obstacle = visit.phase < Phase.Leaving ? whyRefused(visit, to, cause) : 'over';
  if (obstacle === undefined) return commit(visit, new Visit(machine, to, data), cause, job);
  machine.graph.moments.refused?.(asker, to, obstacle, cause);
  return false;
}
