import { arrive } from './change.js';
import { quote } from './errors.js';
import type { Graph } from './graph.js';
import type { Node } from './node.js';
import { Status } from './phases.js';
import { recordsOf, type Listener, type MachineRecords } from './records.js';
import { backlogOf, drain, finish, release, request, type Backlog, type Job } from './step.js';
import type { StateId } from './type-helpers.js';
import { Visit } from './visit.js';

/** The running half of a state machine. Its public members are documented in `types.ts`. */
export class Machine {
  /** The current visit, or after a stop the last one. */
  visit: Visit | undefined = undefined;
  /** On a root: of the latest tick. */
  dt = 0;
  status: Status = Status.Asleep;
  /** The top of the tree, which owns the lock and the queue. */
  root: Machine = this;
  /** A step is under way. */
  busy = false;
  backlog: Backlog | undefined = undefined;
  /** Where the machine last began, and with what. */
  origin: Node | undefined = undefined;
  originData: unknown = undefined;
  records: MachineRecords | undefined = undefined;

  constructor(
    readonly graph: Graph,
    readonly context: unknown,
  ) {}

  get state(): StateId {
    return (this.visit?.node ?? this.graph.first()).id;
  }

  get previous(): StateId | undefined {
    return this.visit?.from;
  }

  get time(): number {
    return this.visit?.time ?? 0;
  }

  get running(): boolean {
    return this.status === Status.Running;
  }

  get pending(): StateId | undefined {
    const next = this.root.backlog?.held;
    return next?.machine === this ? next.state : undefined;
  }

  start(state?: StateId, data?: unknown): this {
    const node = state === undefined ? (this.origin ?? this.graph.first()) : this.graph.node(state);
    if (state === undefined) data = this.originData;
    request(this, () => {
      if (!this.running) begin(this, node, data);
    });
    return this;
  }

  stop(): void {
    const job: Job = () => {
      if (this.running) this.graph.engine.change(this.visit as Visit);
      this.status = Status.Stopped;
      release(this);
    };
    job.urgent = this.root === this;
    request(this, job);
  }

  update(dt = 1): void {
    if (!Number.isFinite(dt) || dt < 0) {
      throw this.graph.error('invalid-time', `dt is ${quote(dt)}. Use a finite number >= 0.`);
    }
    if (this.busy)
      throw this.graph.error('nested-update', 'update() in a hook. Use it in your loop.');
    if (this.status === Status.Asleep) wake(this);
    this.busy = true;
    if (this.visit !== undefined) this.graph.engine.tick(this.visit, dt);
    finish(this);
  }

  go(to: StateId, data?: unknown): boolean {
    return move(this, to, data);
  }

  reenter(to: StateId, data?: unknown): boolean {
    return move(this, to, data, true);
  }

  is(...states: StateId[]): boolean {
    return states
      .map((state) => this.graph.find(state))
      .includes((this.visit?.node ?? this.graph.initial) as Node);
  }

  dataIn(state: StateId): unknown {
    return this.is(state) ? this.visit?.data : undefined;
  }

  can(to: StateId): boolean {
    const next = this.root.backlog?.held;
    const node = this.graph.find(to);
    const from = next?.machine === this ? next.node : (this.visit?.node ?? this.graph.initial);
    return (
      this.status !== Status.Stopped && node !== from && this.graph.engine.isOpen(from, node, this)
    );
  }

  onChange(listener: Listener): () => void {
    const subscription = listener.bind(undefined); // A copy, as one function may subscribe twice.
    const records = recordsOf(this);
    records.listeners = [...(records.listeners ?? []), subscription];
    return () => {
      records.listeners = records.listeners?.filter((other) => other !== subscription);
    };
  }

  settled(): Promise<void> {
    return new Promise((resolve) => {
      backlogOf(this).waiters.push(resolve);
      request(this, () => true);
    });
  }
}

/** Starts a machine, on the spot. */
export function begin(machine: Machine, node: Node, data?: unknown): void {
  machine.origin = node;
  machine.originData = data;
  arrive(machine, new Visit(machine, node, data));
}

/** Starts a machine as a step of its own. Its errors wait for the end of the outer call. */
export function wake(machine: Machine): void {
  const node = machine.graph.first();
  machine.busy = true;
  begin(machine, node);
  drain(machine);
  machine.busy = false;
}

/** The machine's own `go` and `reenter`. */
function move(machine: Machine, to: StateId, data: unknown, reenter?: boolean): boolean {
  const { graph, root } = machine;
  const next = new Visit(machine, graph.node(to), data);
  if (machine.status === Status.Asleep && graph.initial) wake(machine);
  if (root.busy || root.backlog !== undefined)
    return request(machine, judge.bind(undefined, next, reenter));
  // What `request` would do, but without making a job, which is a good part of a change's cost.
  root.busy = true;
  const result = judge(next, reenter);
  finish(root);
  return result;
}

function judge(next: Visit, reenter?: boolean): boolean {
  const { machine, node } = next;
  const { graph, visit } = machine;
  if (
    machine.status === Status.Stopped ||
    (node === visit?.node && !reenter) ||
    !graph.engine.isOpen(visit?.node, node, machine)
  ) {
    graph.engine.refused?.(machine, node);
    return false;
  }
  if (visit === undefined) begin(machine, node, next.data);
  else graph.engine.change(visit, next);
  return true;
}
