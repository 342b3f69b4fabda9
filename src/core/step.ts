// Run to completion: the lock, the queue of requests, and where errors go.
import { quote } from './errors.js';
import type { Machine } from './machine.js';
import type { Visit } from './visit.js';

const REQUEST_LIMIT = 10_000;

/** What a request does when its turn comes. It returns `false` if it was refused. */
export interface Job<A = void, B = void> {
  (a: A, b: B): unknown;
  /** It does not wait for an async exit, but cuts that short and drops the requests before it. */
  urgent?: boolean;
  /** Called in its place if it is dropped. */
  dropped?: () => void;
}

/** A change that waits for async exits. */
export interface Hold {
  readonly next: Visit;
  /** Arrives, and then does the rest of the step that the exit interrupted. */
  resume: () => void;
}

/** A caller of `settled()`. */
export interface Waiter {
  isBusy(): unknown;
  resolve(): void;
  reject(error: unknown): void;
}

/** A tree's unfinished business. The root has one only while there is any. */
export interface Backlog {
  readonly queue: [job: Job<never, never>, a: unknown, b: unknown][];
  /** How many of the queue have had their turn. */
  done: number;
  /** How many of the rest are urgent. */
  urgent: number;
  /** Requests queued in this outer call. */
  requests: number;
  readonly errors: unknown[];
  /** Departures whose hooks are async. */
  readonly exits: Visit[];
  hold: Hold | undefined;
  waiters: Waiter[];
}

export function backlogOf({ root }: Machine): Backlog {
  return (root.backlog ??= {
    queue: [],
    done: 0,
    urgent: 0,
    requests: 0,
    errors: [],
    exits: [],
    hold: undefined,
    waiters: [],
  });
}

/** The change that holds this machine's tree, if one does. */
export function holdOf({ root }: Machine): Hold | undefined {
  return root.backlog?.hold;
}

/** Keeps an error for the end of the step. */
export function fail(machine: Machine, error: unknown): void {
  backlogOf(machine).errors.push(error);
}

/**
 * Runs a job, and all that it asks for, under the tree's lock. The job's arguments come apart from
 * it, so that a hot path needs no closure. A late step was set off by a promise, and has no caller.
 */
export function step<A, B>(root: Machine, job: Job<A, B>, a: A, b: B, isLate?: boolean): unknown {
  root.locked = true;
  try {
    const result = job(a, b);
    if (root.backlog !== undefined) finish(root, isLate);
    return result;
  } finally {
    root.locked = false;
  }
}

/** Runs a job as a step of its own, or queues it while a step or an async exit is under way. */
export function request<A = void, B = void>(
  machine: Machine,
  job: Job<A, B>,
  a?: A,
  b?: B,
): boolean {
  const { root } = machine;
  if (root.locked || holdOf(root) !== undefined) return enqueue(machine, job, a, b);
  return step(root, job, a as A, b as B) !== false;
}

function enqueue(machine: Machine, job: Job<never, never>, a: unknown, b: unknown): boolean {
  const { root, graph, visit } = machine;
  const backlog = backlogOf(root);
  if (backlog.requests++ === REQUEST_LIMIT) {
    const states = [graph.nodes.get(visit?.from as string), visit?.node];
    const names = states.flatMap((node) => (node ? quote(node.name) : [])).join(' and ');
    const problem = `one call made over 10,000 requests, the last in ${names}.`;
    fail(root, graph.error('loop', `${problem} Add a condition that ends the loop.`));
  }
  if (backlog.requests > REQUEST_LIMIT) return false;
  backlog.queue.push([job, a, b]);
  if (job.urgent) backlog.urgent++;
  // During an async exit, there is no step around it that would see to an urgent job.
  if (!root.locked) step(root, drain, root, undefined);
  return true;
}

/** Stops waiting for async exits, and aborts their signals. */
export function release(machine: Machine): void {
  const backlog = backlogOf(machine);
  backlog.hold = undefined;
  for (const departure of backlog.exits.splice(0)) departure.end();
}

/** Runs the queued requests, as far as no async exit holds them. */
export function drain(root: Machine): void {
  const backlog = backlogOf(root);
  const { queue } = backlog;
  do {
    while (backlog.done < queue.length && (!backlog.hold || backlog.urgent)) {
      const [job, a, b] = queue[backlog.done++] as (typeof queue)[number];
      if (job.urgent) {
        backlog.urgent--;
        release(root);
      }
      if (backlog.hold) job.dropped?.();
      else job(a as never, b as never);
    }
  } while (root.graph.moments.drained?.(root));
  if (backlog.done === queue.length) backlog.done = queue.length = 0;
}

/** Drains the queue, and hands the errors to `onError`, `settled()` or the caller. */
function finish(root: Machine, isLate?: boolean): void {
  const backlog = backlogOf(root);
  const { errors } = backlog;
  const { onError } = root.graph.options;
  const unhandled: unknown[] = [];
  drain(root);
  while (errors.length) {
    try {
      if (!onError) throw errors.shift(); // Having no handler is like having one that throws it on.
      onError(errors.shift(), root);
    } catch (error) {
      unhandled.push(error);
    }
    drain(root);
  }
  backlog.requests = 0;

  const error = unhandled.length > 1 ? new AggregateError(unhandled) : unhandled[0];
  const goesToWaiters = isLate && unhandled.length && backlog.waiters.length;
  backlog.waiters = backlog.waiters.filter((waiter) => {
    if (goesToWaiters) waiter.reject(error);
    else if (waiter.isBusy()) return true;
    else waiter.resolve();
    return false;
  });
  if (!backlog.hold && !backlog.waiters.length) root.backlog = undefined;
  if (unhandled.length && !goesToWaiters) throw error;
}
