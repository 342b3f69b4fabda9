// What a tree has left to do: the queue of requests, errors, async exits and callers of `settled()`.
import type { Machine } from './machine.js';
import type { Visit } from './visit.js';

/** What a request does when its turn comes. It returns `false` if it was refused. */
export interface Job<A = void, B = void, C = void> {
  (a: A, b: B, c: C): unknown;
  /** It does not wait for an async exit, and drops the requests before it. It is to `release` the exit. */
  urgent?: boolean;
  /** Called in its place if it is dropped. */
  dropped?: () => void;
}

export type AnyJob = Job<never, never, never>;

/** A job in the queue, with its arguments. */
export interface Request {
  job: AnyJob;
  a: unknown;
  b: unknown;
  c: unknown;
  next: Request | undefined;
}

/** A change that waits for async exits. */
export interface Hold {
  readonly next: Visit;
  /** Arrives, and then does the rest of the step that the exit interrupted. */
  resume: () => void;
  /** The end of the queue when the exit began. Later requests come after the arrival's own. */
  readonly lastRequest: Request | undefined;
}

/** An error that waits for the end of the step. */
export interface Failure {
  readonly machine: Machine;
  readonly error: unknown;
  /** Set once a waiter has it. The others go to the step's caller. */
  isTaken?: true;
}

/**
 * Someone who awaits a tree, such as a caller of `settled()`. It is called after each step with the
 * errors that are left, and says whether it goes on waiting. A late step has no caller.
 */
export type Waiter = (failures: readonly Failure[], isLate: boolean | undefined) => boolean;

/** A tree's unfinished business. The root has one only while there is any. */
export interface Backlog {
  /** The ends of the queue. Once it is empty, `tail` is free to be used again. */
  head: Request | undefined;
  tail: Request;
  /** How many in the queue are urgent. */
  urgent: number;
  /** Requests queued in this outer call. */
  requests: number;
  readonly failures: Failure[];
  /** Those whose exit hooks are async, and not over yet. */
  readonly departures: Visit[];
  hold: Hold | undefined;
  readonly waiters: Set<Waiter>;
}

/**
 * The last one that was emptied. Most hold a single request for a single step, and the garbage of a
 * new one would spread a crowd's visits out in memory, which slows every tick.
 */
const spare: Backlog[] = [];

export function backlogOf({ root }: Machine): Backlog {
  return (root.backlog ??= spare.pop() ?? {
    head: undefined,
    tail: fill({}),
    urgent: 0,
    requests: 0,
    failures: [],
    departures: [],
    hold: undefined,
    waiters: new Set(),
  });
}

/** The change that holds this machine's tree, if one does. */
export function holdOf({ root }: Machine): Hold | undefined {
  return root.backlog?.hold;
}

/** Keeps an error for the end of the step. */
export function fail(machine: Machine, error: unknown): void {
  backlogOf(machine).failures.push({ machine, error });
}

/** For a waiter: keeps failures from the step's caller. */
export function take(failures: readonly Failure[]): readonly Failure[] {
  for (const failure of failures) failure.isTaken = true;
  return failures;
}

/** The error of one failure, or one for several. */
export function errorOf(failures: readonly Failure[]): unknown {
  const errors = failures.map(({ error }) => error);
  return errors.length > 1 ? new AggregateError(errors) : errors[0];
}

/** Adds a job to the end of the queue. */
export function append(backlog: Backlog, job: AnyJob, a: unknown, b: unknown, c: unknown): void {
  const { tail } = backlog;
  if (backlog.head) backlog.tail = tail.next = fill({}, job, a, b, c);
  else backlog.head = fill(tail, job, a, b, c);
  if (job.urgent) backlog.urgent++;
}

/** Takes the requests after `last`, or all of them, out of the queue. Returns the first. */
export function setAside(backlog: Backlog, last: Request | undefined): Request | undefined {
  const first = last ? last.next : backlog.head;
  if (last) last.next = undefined;
  else backlog.head = undefined;
  backlog.tail = last ?? fill({});
  backlog.urgent = 0;
  return first;
}

/** Takes a backlog that has nothing left in it off its root. */
export function recycle(root: Machine, backlog: Backlog): void {
  fill(backlog.tail); // So that it keeps no machine alive.
  backlog.requests = 0;
  root.backlog = undefined;
  spare[0] = backlog;
}

/** Makes an object the last request of a queue, or without a job a blank one. */
function fill(
  request: Partial<Request>,
  job?: AnyJob,
  a?: unknown,
  b?: unknown,
  c?: unknown,
): Request {
  request.job = job;
  request.a = a;
  request.b = b;
  request.c = c;
  request.next = undefined;
  return request as Request;
}
