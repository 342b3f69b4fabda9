import {
  backlogOf,
  errorOf,
  holdOf,
  take,
  type Backlog,
  type Job,
  type Waiter,
} from './backlog.js';
import { checkDuration, checkHook } from './checks.js';
import { GO, listeners, whyClosed, type Listener } from './engine.js';
import { wrongKind } from './errors.js';
import type { Graph } from './graph.js';
import {
  advance,
  begin,
  beginAgain,
  halt,
  isBusy,
  isStopped,
  isWithin,
  latestVisit,
  move,
  moveAsJudged,
  origins,
  startOver,
  tickBy,
} from './lifecycle.js';
import type { Cause } from './moments.js';
import type { Node } from './node.js';
import { Phase } from './phase.js';
import type { Cell } from './slot.js';
import { catchUp, request, step, stepFor } from './step.js';
import type { StateId } from './type-helpers.js';
import type * as Public from './types.js';
import { PRINT, Visit, goAtOnce } from './visit.js';

const REENTER: Cause = { kind: 'reenter', reenter: true };

const tickStep = stepFor(tickBy);
const moveStep = stepFor(move);

/**
 * The running half of a state machine. Its methods check their arguments and request a step.
 * They are documented in `types.ts`.
 */
export class Machine implements Public.Machine {
  /** The current visit, while the machine runs. */
  visit: Visit | undefined = undefined;
  /** The top of the tree. The next three fields are used only there. */
  root: Machine = this;
  /** Of the latest tick. */
  dt = 0;
  /** A step is under way. */
  locked = false;
  backlog: Backlog | undefined = undefined;
  cells: Cell | undefined = undefined;

  constructor(
    readonly graph: Graph,
    readonly context: unknown,
  ) {}

  get state(): StateId {
    return (latestVisit(this)?.node ?? this.graph.initialNode()).id;
  }

  get previous(): StateId | undefined {
    return latestVisit(this)?.from;
  }

  get time(): number {
    return latestVisit(this)?.time ?? 0;
  }

  get running(): boolean {
    return this.visit !== undefined;
  }

  get pending(): StateId | undefined {
    const next = holdOf(this)?.next;
    return next?.machine === this ? next.state : undefined;
  }

  start(state?: StateId, data?: unknown): this {
    const { graph } = rootOf(this);
    if (state !== undefined) request(this, begin, new Visit(this, graph.node(state), data));
    else if (graph.initial ?? origins.get(this)) request(this, beginAgain, this);
    else throw graph.noInitialError();
    return this;
  }

  stop(): void {
    const job: Job<Machine> = halt.bind(undefined);
    job.urgent = machineOf(this).root === this;
    request(this, job, this);
  }

  reset(): this {
    request(rootOf(this), startOver, this);
    return this;
  }

  update(this: Machine | undefined, dt = 1): void {
    if (this?.locked !== false || this.root !== this || !Number.isFinite(dt) || dt < 0)
      refuseUpdate(this, dt);
    if (this.visit !== undefined && this.backlog === undefined) tickStep(this, this, dt);
    else step(this, advance, this, dt);
  }

  go(to: StateId, data?: unknown): boolean {
    return requestMove(machineOf(this), to, data, GO);
  }

  reenter(to: StateId, data?: unknown): boolean {
    return requestMove(machineOf(this), to, data, REENTER);
  }

  is(...states: StateId[]): boolean {
    const { graph } = machineOf(this);
    return states.map((state) => graph.find(state)).includes(currentNode(this) as Node);
  }

  dataIn(state: StateId): unknown {
    return machineOf(this).is(state) ? latestVisit(this)?.data : undefined;
  }

  can(to: StateId): boolean {
    const { graph, pending } = machineOf(this);
    catchUp(this);
    const from = pending === undefined ? currentNode(this) : graph.node(pending);
    return !whyClosed(this, from, graph.find(to), GO) && !isStopped(this);
  }

  onChange(listener: Listener): () => void {
    checkHook(machineOf(this).graph, 'the listener', listener);
    const subscription = listener.bind(undefined); // A copy, as one function may subscribe twice.
    const all = listeners.get(this) ?? listeners.set(this, new Set<Listener>());
    all.add(subscription);
    return () => {
      all.delete(subscription);
    };
  }

  settled(): Promise<void> {
    return new Promise((resolve, reject) => {
      const waiter: Waiter = (failures, isLate) => {
        const own = failures.filter(({ machine }) => isLate && isWithin(machine, this));
        // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors -- It is the user's.
        if (own.length) reject(errorOf(take(own)));
        else if (isBusy(this)) return true;
        else resolve();
        return false;
      };
      if (machineOf(this).root.locked || isBusy(this)) backlogOf(this).waiters.add(waiter);
      else resolve();
    });
  }

  toJSON(): ReturnType<Public.Machine['toJSON']> {
    const { time, running } = machineOf(this);
    return { state: currentNode(this)?.id, data: latestVisit(this)?.data, time, running };
  }

  [PRINT](): object {
    return { name: this.graph.name, ...this.toJSON(), state: currentNode(this)?.name };
  }
}

/** Throws for the first of these: no machine, a nested one, a bad `dt`, a step under way. */
function refuseUpdate(machine: unknown, dt: unknown): never {
  const { graph } = rootOf(machine);
  checkDuration(graph, 'dt', dt);
  const problem = 'update() was called from its own hook or listener. Call it from your loop.';
  throw graph.error('nested-update', problem);
}

function requestMove(machine: Machine, to: StateId, data: unknown, cause: Cause): boolean {
  const { graph, root } = machine;
  const node = graph.node(to);
  if (root.locked || root.backlog !== undefined || root.graph.moments.catchingUp !== undefined)
    return requestInTurn(machine, node, data, cause);
  return moveStep(root, new Visit(machine, node, data), cause) as boolean;
}

/** In a hook it is judged at once, unless something that comes first may change the answer. */
function requestInTurn(machine: Machine, to: Node, data: unknown, cause: Cause): boolean {
  const { visit, root } = machine;
  const { locked, backlog } = root;
  if (locked && visit && visit.phase < Phase.Leaving && !backlog?.head && !backlog?.hold)
    return goAtOnce(machine, visit, to, data, cause, moveAsJudged);
  return request(machine, move, new Visit(machine, to, data), cause);
}

/** The node of `state`, or `undefined` where that would throw. */
export function currentNode(machine: Machine): Node | undefined {
  return latestVisit(machine)?.node ?? machine.graph.initial;
}

/** Refuses all but a machine, such as the `this` of a method that was taken off its machine. */
export function machineOf(value: unknown): Machine {
  if (value instanceof Machine) return value;
  throw wrongKind(value, 'a machine from createFSM or spawn');
}

/** Refuses all but a machine that is not nested. */
export function rootOf(value: unknown): Machine {
  const machine = machineOf(value);
  if (machine.root === machine) return machine;
  throw machine.graph.error('invalid-nesting', 'this machine is nested. Call its root instead.');
}
