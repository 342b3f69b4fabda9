import { quote } from './errors.js';
import type { Machine } from './machine.js';
import type { Visit } from './visit.js';

const REQUEST_LIMIT = 10_000;

/** A request. It returns `false` if it was refused. */
export interface Job {
  (): unknown;
  /** Does not wait for an async exit, but cuts it short. */
  urgent?: boolean;
}

/** A tree's unfinished business. The root has one only while there is any. */
export interface Backlog {
  readonly jobs: Job[];
  /** Requests queued in this outer call. */
  requests: number;
  readonly errors: unknown[];
  /** Departures whose hooks are async. */
  readonly exits: Visit[];
  /** The destination of the change that waits for those. */
  held?: Visit;
  /** The callers of `settled()`. */
  readonly waiters: ((outcome?: Promise<never>) => void)[];
}

/** The last one that was emptied. Most last for a single step, so it spares a lot of garbage. */
const spare: Backlog[] = [];

export function backlogOf(machine: Machine): Backlog {
  return (machine.root.backlog ??= spare.pop() ?? {
    jobs: [],
    requests: 0,
    errors: [],
    exits: [],
    waiters: [],
  });
}

/** Keeps an error for the end of the step. */
export function fail(machine: Machine, error: unknown): void {
  backlogOf(machine).errors.push(error);
}

/** Runs a job as a step of its own, or queues it if a step is under way. */
export function request(machine: Machine, job: Job): boolean {
  const { root } = machine;
  if (root.busy) return enqueue(machine, job);
  root.busy = true;
  const result = root.backlog?.held ? enqueue(machine, job) : job();
  finish(root);
  return result !== false;
}

function enqueue(machine: Machine, job: Job): boolean {
  const backlog = backlogOf(machine);
  if (backlog.requests++ === REQUEST_LIMIT) {
    fail(
      machine,
      machine.graph.error(
        'loop',
        `loop of ${quote(machine.previous)} and ${quote(machine.state)}. Use a guard.`,
      ),
    );
  }
  if (backlog.requests > REQUEST_LIMIT) return false;
  backlog.jobs.push(job);
  return true;
}

/** Stops waiting for async exits, and aborts their signals. */
export function release(machine: Machine): void {
  const backlog = backlogOf(machine);
  backlog.held = undefined;
  for (const departure of backlog.exits.splice(0)) departure.end();
}

/** Runs the waiting requests, as far as no async exit holds them. */
export function drain(root: Machine): void {
  const backlog = backlogOf(root);
  while (backlog.jobs.length) {
    if (backlog.held) {
      const urgent = backlog.jobs.findIndex((job) => job.urgent);
      if (urgent < 0) return;
      backlog.jobs.splice(0, urgent);
      release(root);
    }
    backlog.jobs.shift()?.();
  }
}

/** Ends an outer call. A `late` one was set off by a promise, and has no caller to throw to. */
export function finish(root: Machine, late?: boolean): void {
  if (root.backlog === undefined) root.busy = false;
  else report(root, late);
}

/** Drains the queue, unlocks, and hands the errors to `onError`, `settled()` or the caller. */
function report(root: Machine, late?: boolean): void {
  const backlog = backlogOf(root);
  const { errors, waiters } = backlog;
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
  root.busy = false;
  backlog.requests = 0;

  const error = unhandled.length > 1 ? new AggregateError(unhandled) : unhandled[0];
  if (unhandled.length && late && waiters.length) {
    // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors -- It is the user's.
    while (waiters.length) waiters.shift()?.(Promise.reject(error));
    unhandled.length = 0;
  }
  if (!backlog.held && !(waiters.length && root.graph.engine.isBusy(root.visit))) {
    while (waiters.length) waiters.shift()?.();
    root.backlog = undefined;
    spare[0] = backlog;
  }
  if (unhandled.length) throw error;
}
