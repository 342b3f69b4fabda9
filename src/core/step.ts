// Run to completion: the lock, the turns of requests, and where errors go.
import {
  append,
  backlogOf,
  errorOf,
  fail,
  recycle,
  setAside,
  type AnyJob,
  type Backlog,
  type Failure,
  type Job,
  type Request,
} from './backlog.js';
import { quote } from './errors.js';
import type { ErrorHandler } from './graph.js';
import type { Machine } from './machine.js';
import { Phase } from './phase.js';
import { Slot } from './slot.js';
import type { Visit } from './visit.js';
import { hasUnfinished } from './work.js';

const REQUEST_LIMIT = 10_000;

/**
 * Makes the function that runs a job, and all that it asks for, under a tree's lock. A late step was
 * set off by a promise, and has no caller. Hot paths each make their own, which V8 can then inline.
 */
export function stepFor<A, B = void, C = void>(
  job: (a: A, b: B, c: C) => unknown,
): (root: Machine, a: A, b: B, c: C, isLate?: boolean) => unknown {
  return (root, a, b, c, isLate) => {
    root.locked = true;
    try {
      const result = job(a, b, c);
      if (root.backlog !== undefined) finish(root, root.backlog, isLate);
      return result;
    } catch (error) {
      // A stack overflow can cut a change short anywhere, and the machine then stays where it is.
      // After the errors that `finish` throws on purpose, there is nothing here to put right.
      if (root.visit && !root.backlog?.hold) root.visit.phase = Phase.Live;
      if (root.backlog) root.backlog.failures.length = 0;
      throw error;
    } finally {
      root.locked = false;
    }
  };
}

/** Runs any job as a step. */
export const step = stepFor((job: Job<unknown, unknown>, a: unknown, b: unknown) => job(a, b)) as <
  A = void,
  B = void,
>(
  root: Machine,
  job: Job<A, B>,
  a?: A,
  b?: B,
  isLate?: boolean,
) => unknown;

/** Lets a tree that runs on real time count what has passed. Before a request, it may also tick. */
export function catchUp({ root }: Machine, isRequest?: boolean): void {
  if (!root.locked) root.graph.moments.catchingUp?.(root, isRequest);
}

/** Whether a request has to be queued. */
export function mustWait({ root }: Machine): boolean {
  return root.locked || root.backlog?.hold !== undefined;
}

/**
 * Runs a job as a step of its own, or queues it while a step or an async exit is under way. Its
 * arguments come apart from it, so that queueing it needs no closure.
 */
export function request<A = void, B = void, C = void>(
  machine: Machine,
  job: Job<A, B, C>,
  a?: A,
  b?: B,
  c?: C,
): boolean {
  catchUp(machine, true);
  if (mustWait(machine)) return enqueue(machine, job, a, b, c);
  return step(machine.root, job.bind(undefined, a as A, b as B, c as C)) !== false;
}

function enqueue(machine: Machine, job: AnyJob, a: unknown, b: unknown, c: unknown): boolean {
  const { root } = machine;
  const backlog = backlogOf(root);
  if (backlog.requests++ === REQUEST_LIMIT) fail(root, loopError(machine));
  if (backlog.requests > REQUEST_LIMIT) return false;
  append(backlog, job, a, b, c);
  // During an async exit, there is no step around it that would see to an urgent job.
  if (!root.locked) step(root, drain, root);
  return true;
}

/** Inside a step: does something whose requests are all to be refused. */
export function droppingRequests(machine: Machine, action: () => void): void {
  const backlog = backlogOf(machine);
  const { requests } = backlog;
  backlog.requests = Infinity; // As if past the limit.
  try {
    action();
  } finally {
    backlog.requests = requests;
  }
}

function loopError({ graph, visit }: Machine): Error {
  const states = [graph.nodes.get(visit?.from as string), visit?.node];
  const names = states.flatMap((node) => (node ? quote(node.name) : [])).join(' and ');
  return graph.error(
    'loop',
    `one call made over 10,000 requests, the last in ${names}. Add a condition that ends the loop.`,
  );
}

/** On a root: the async exits that it has stopped waiting for, since their machines last started. */
export const cutShort = new Slot<Machine, readonly Visit[]>();

/** Stops waiting for async exits, and aborts their signals. */
export function release({ root }: Machine): void {
  const backlog = backlogOf(root);
  backlog.hold = undefined;
  for (const departure of backlog.departures.splice(0)) {
    departure.end();
    cutShort.set(root, [...(cutShort.get(root) ?? []), departure].filter(hasUnfinished));
  }
}

/**
 * Does something before the requests that are queued after `last`. Each of those then gets its turn
 * once all before it is over, as if it had been made from outside.
 */
export function aheadOfQueue(root: Machine, action: () => void, last?: Request): void {
  const backlog = backlogOf(root);
  let later = setAside(backlog, last);
  action();
  for (; later; later = later.next) {
    drain(root);
    append(backlog, later.job, later.a, later.b, later.c);
  }
}

/** Runs the queued requests, as far as no async exit holds them. */
export function drain(root: Machine): void {
  const backlog = backlogOf(root);
  do {
    while (backlog.head && (!backlog.hold || backlog.urgent)) {
      const { job, a, b, c, next } = backlog.head;
      backlog.head = next;
      if (job.urgent) backlog.urgent--;
      if (!backlog.hold || job.urgent) job(a as never, b as never, c as never);
      else if (job.dropped) droppingRequests(root, job.dropped);
    }
  } while (root.graph.moments.drained?.(root));
}

/** The end of a step that has left something to do. */
function finish(root: Machine, backlog: Backlog, isLate?: boolean): void {
  drain(root);
  if (backlog.failures.length || backlog.departures.length || backlog.waiters.size)
    report(root, backlog, isLate);
  else recycle(root, backlog);
}

/** Offers the errors to `onError`, then to those who wait, and throws what is left. */
function report(root: Machine, backlog: Backlog, isLate?: boolean): void {
  const { onError } = root.graph.options;
  const { waiters } = backlog;
  const failures = onError ? offerTo(onError, root, backlog) : backlog.failures.splice(0);
  for (const waiter of waiters) if (!waiter(failures, isLate)) waiters.delete(waiter);
  backlog.requests = 0;
  if (!backlog.hold && !waiters.size) root.backlog = undefined;
  const left = failures.filter(({ isTaken }) => !isTaken);
  if (left.length) throw errorOf(left);
}

/** Gives the handler each error, also those of its own requests. Returns what it has thrown. */
function offerTo(onError: ErrorHandler, root: Machine, backlog: Backlog): Failure[] {
  const thrown: Failure[] = [];
  backlog.requests = 0; // Once, so that it can act on a loop, and yet ends if it loops again.
  for (let failure; (failure = backlog.failures.shift());) {
    try {
      onError(failure.error, root);
    } catch (error) {
      thrown.push({ machine: failure.machine, error });
    }
    drain(root);
  }
  return thrown;
}
