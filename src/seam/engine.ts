import { plainEngine, type Engine } from '../core/engine.js';
import type { Graph } from '../core/graph.js';
import type { Machine } from '../core/machine.js';
import type { Node } from '../core/node.js';
import { Phase } from '../core/phases.js';
import type { GraphRecords, VisitRecords } from '../core/records.js';
import { backlogOf, type Job } from '../core/step.js';
import type { Visit } from '../core/visit.js';
import { land, leave } from './change.js';
import { Topic, isObserved, tell, type Cause } from './news.js';
import { childrenOf, tickParts } from './parts.js';

/** An extra's callback. It must not throw. */
type Callback = (visit: Visit) => void;

/** A change that was asked of a paused visit. */
export interface Deferred {
  readonly next: Visit;
  readonly cause: Cause;
  /** Whether the visit itself asked, and was accepted. The machine's own request is judged again. */
  readonly isOwn: boolean;
}

declare module '../core/records.js' {
  interface VisitRecords {
    /** Why the machine is going here. Kept only if someone may ask. */
    cause?: Cause;
    /** Stands in for the enter hooks, once. */
    welcome?: Callback;
    /** The rest of the step that an async exit interrupted. It runs right after the arrival. */
    sequel?: Job;
    /** Set while the visit is paused: the changes that wait for it to resume. */
    paused?: Deferred[];
    /** Counts the async callbacks that are running, which are not enter hooks. */
    callbacks?: { scripts: number };
  }
}

const START: Cause = { kind: 'start' };
const STOP: Cause = { kind: 'stop' };
const GO: Cause = { kind: 'go' };
const REENTER: Cause = { kind: 'reenter' };

/** The plain engine, with room for extras around each thing that it does. One per graph. */
export class ExtendedEngine implements Engine {
  afterEnter: Callback[] = [];
  /** These may change the state on the spot. The state that results is the one that ticks. */
  beforeTick: Callback[] = [];
  afterTick: Callback[] = [];
  /** A machine may enter a state only if every gate lets it. */
  gates: ((to: Node, machine: Machine) => boolean)[] = [];
  /** Makes every change, out of `leave` and `land`. */
  route: ((visit: Visit, next: Visit | undefined, cause: Cause) => void) | undefined = undefined;
  records: GraphRecords = {};
  /** Whether only observers want it, so that it can go when the last of them does. */
  isOnLoan = true;
  observers = 0;

  constructor(private readonly graph: Graph) {}

  isOpen(from: Node | undefined, to: Node, machine: Machine): boolean {
    const { gates } = this;
    for (let index = 0; index < gates.length; index++)
      if (!gates[index]?.(to, machine)) return false;
    return plainEngine.isOpen(from, to, machine);
  }

  isBusy(visit: Visit | undefined): boolean {
    if (!visit || visit.phase === Phase.Ended) return false;
    return (
      visit.entering ||
      !!visit.records?.callbacks?.scripts ||
      childrenOf(visit).some((child) => this.isBusy(child))
    );
  }

  change(visit: Visit, next: Visit | undefined, cause: Cause = plainCause(visit, next)): void {
    if (next && visit.records?.paused) {
      const { paused } = visit.records;
      const isOwn = visit.phase === Phase.Leaving && !paused.some((deferred) => deferred.isOwn);
      paused.push({ next, cause, isOwn });
    } else if (this.route) {
      this.route(visit, next, cause);
    } else {
      leave(visit, next);
      land(visit.machine, next, cause);
    }
  }

  enter(visit: Visit): void {
    if (isObserved(visit.machine)) tellArrival(visit);
    const welcome =
      visit.records === undefined ? undefined : takeInstructions(visit, visit.records);
    if (welcome === undefined) this.runEnterHooks(visit);
    else welcome(visit);
  }

  runEnterHooks(visit: Visit): void {
    plainEngine.enter(visit);
    if (this.afterEnter.length) for (const callback of this.afterEnter) callback(visit);
  }

  tick(visit: Visit, dt: number): void {
    const { machine } = visit;
    const { backlog } = machine.root;
    const stopwatch = machine.root === machine ? machine.records?.stopwatch : undefined;
    if (backlog?.held) {
      if (stopwatch !== undefined) stopwatch.time += dt;
      for (const departure of backlog.exits) tickParts(departure, dt);
      return;
    }
    if (visit.phase === Phase.Ended) return;
    machine.root.dt = dt;
    const current = runWhileCurrent(this.beforeTick, visit);
    if (stopwatch !== undefined) stopwatch.time += dt;
    if (!current) return;
    plainEngine.tick(current, dt);
    if (current.phase === Phase.Live) tickParts(current, dt);
    runWhileCurrent(this.afterTick, current);
  }

  refused(machine: Machine, to: Node, visit?: Visit): void {
    if (isObserved(machine)) tell({ topic: Topic.Refused, machine, cause: GO, to: to.id, visit });
  }

  clear(): void {
    this.afterEnter = [];
    this.beforeTick = [];
    this.afterTick = [];
    this.gates = [];
    this.records = {};
    if (this.graph.options.initial === undefined) this.graph.initial = undefined;
    for (const node of this.graph.nodes.values()) node.records = undefined;
  }

  /** Adds a callback to a moment, unless it is there already. */
  add(
    moment: 'afterEnter' | 'beforeTick' | 'afterTick',
    callback: Callback,
    place: 'first' | 'last' = 'last',
  ): void {
    if (this[moment].includes(callback)) return;
    this[moment] = place === 'first' ? [callback, ...this[moment]] : [...this[moment], callback];
  }
}

function tellArrival({ machine, records, from, state }: Visit): void {
  const cause = records?.cause ?? (from === undefined ? START : GO);
  tell({ topic: Topic.Changing, machine, cause, from, to: state });
}

/** Queues an arriving visit's sequel, and returns its welcome. Each serves once. */
function takeInstructions({ machine }: Visit, records: VisitRecords): Callback | undefined {
  const { sequel, welcome } = records;
  if (sequel) backlogOf(machine).jobs.unshift(sequel);
  if (sequel ?? welcome) records.sequel = records.welcome = undefined;
  return welcome;
}

function plainCause(visit: Visit, next: Visit | undefined): Cause {
  if (!next) return STOP;
  return next.node === visit.node ? REENTER : GO;
}

/** Gives each callback the visit that is current by then. Stops if the machine can go no further. */
function runWhileCurrent(callbacks: readonly Callback[], visit: Visit): Visit | undefined {
  const { machine } = visit;
  for (let index = 0; ; index++) {
    const current = machine.visit;
    if (!current || current.phase === Phase.Ended || machine.root.backlog?.held) return undefined;
    if (index === callbacks.length) return current;
    callbacks[index]?.(current);
  }
}
