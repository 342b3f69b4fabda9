// What a machine's methods do when their turn comes: start, go, tick, stop and forget.
import { fail, holdOf, type Job } from './backlog.js';
import { arrive, change, stopped, tick, whyClosed, whyRefused } from './engine.js';
import type { Machine } from './machine.js';
import type { Cause } from './moments.js';
import type { Node } from './node.js';
import { Phase } from './phase.js';
import { Slot } from './slot.js';
import { aheadOfQueue, cutShort, drain, droppingRequests, release, request } from './step.js';
import type { StateId } from './type-helpers.js';
import { Visit } from './visit.js';
import { hasUnfinished } from './work.js';

const START: Cause = { kind: 'start' };
export const STOP: Cause = { kind: 'stop' };
const RESET: Cause = { kind: 'reset' };

interface Origin {
  readonly node: Node;
  readonly data: unknown;
}

/** Where a machine last began. Most begin in their `initial` option, which is not noted. */
export const origins = new Slot<Machine, Origin>();

/** Set on a state that its description has let go of, as a reload may. */
export const dropped = new Slot<Node, true>();

/** What ties a nested machine to its tree. */
export const links = new Slot<Machine, { readonly parent: Machine }>();

/** Whether a machine is `outer`, or is nested anywhere inside it. */
export function isWithin(machine: Machine | undefined, outer: Machine): boolean {
  return !!machine && (machine === outer || isWithin(links.get(machine)?.parent, outer));
}

/** Whether an async hook of the machine's current state, change or stop is running. */
export function isBusy(machine: Machine): unknown {
  const { visit, pending, graph, root } = machine;
  const isOwnExit = (exit: Visit): boolean =>
    hasUnfinished(exit) && isWithin(exit.machine, machine);
  return (
    pending !== undefined ||
    (visit ? hasUnfinished(visit) : stopped.get(machine) && cutShort.get(root)?.some(isOwnExit)) ||
    graph.moments.isBusy?.(machine)
  );
}

/** The current visit, or after a stop the last one. */
export function latestVisit(machine: Machine): Visit | undefined {
  return machine.visit ?? stopped.get(machine)?.last;
}

/** Not started yet: the first `update` or `go` will do it. Only a parent starts a child. */
export function isAsleep(machine: Machine): boolean {
  return machine.visit === undefined && machine.root === machine && !stopped.get(machine);
}

export function isStopped(machine: Machine): boolean {
  return machine.visit === undefined && !isAsleep(machine);
}

export function setOrigin(machine: Machine, state: StateId, data: unknown): void {
  const { graph } = machine;
  const isUsual = state === graph.options.initial && data === undefined;
  origins.set(machine, isUsual ? undefined : { node: graph.node(state), data });
}

/** Starts a visit's machine in it, unless that runs. */
export function begin(first: Visit): void {
  const { machine } = first;
  if (machine.visit) return;
  setOrigin(machine, first.state, first.data);
  cutShort.set(
    machine.root,
    cutShort.get(machine.root)?.filter((exit) => !isWithin(exit.machine, machine)),
  );
  arrive(machine, first, START);
}

/** `start()`: begins where the machine last began, if that state is still there. */
export function beginAgain(machine: Machine): void {
  const { graph } = machine;
  const origin = origins.get(machine);
  if (origin && !dropped.get(origin.node)) begin(new Visit(machine, origin.node, origin.data));
  else if (graph.initial) begin(new Visit(machine, graph.initial));
  else if (!machine.visit) fail(machine, graph.noInitialError());
}

/** Starts a machine that is asleep, and sees to all that its enter hooks ask for. */
function wake(machine: Machine): void {
  begin(new Visit(machine, machine.graph.initialNode()));
  drain(machine);
}

/**
 * Does a job whose turn has come, but first wakes a machine that is asleep and has an initial state.
 * If that begins an async exit, the job waits for it, and stays ahead of later requests.
 */
export function wakeFor(machine: Machine, job: Job): unknown {
  if (!isAsleep(machine) || !machine.graph.initial) return job();
  let result: unknown;
  aheadOfQueue(machine, () => {
    wake(machine);
    result = holdOf(machine) ? request(machine, job) : job();
  });
  return result;
}

/** The machine's own `go` and `reenter`. */
export function move(next: Visit, cause: Cause): boolean {
  const { machine, node } = next;
  const { visit } = machine;
  if (visit === undefined) return moveFromRest(next, cause);
  const obstacle = whyRefused(visit, node, cause);
  if (obstacle === undefined) change(visit, next, cause);
  else machine.graph.moments.refused?.(machine, node, obstacle, cause);
  return obstacle === undefined;
}

/** The same once it has been judged. Unlike a visit's own change, it outlives that visit. */
export function moveAsJudged(visit: Visit, next: Visit, cause: Cause): void {
  if (visit.phase !== Phase.Ended) visit.phase = Phase.Live; // If it is paused, it goes on.
  if (visit.phase === Phase.Live && visit === next.machine.visit) change(visit, next, cause);
  else move(next, cause);
}

/** `move` for a machine that is not running. One without an initial state begins in the target. */
function moveFromRest(next: Visit, cause: Cause): boolean {
  const { machine, node } = next;
  if (isAsleep(machine) && machine.graph.initial)
    return wakeFor(machine, () => move(next, cause)) as boolean;
  const obstacle = isAsleep(machine) ? whyClosed(machine, undefined, node, cause) : 'stopped';
  if (obstacle) machine.graph.moments.refused?.(machine, node, obstacle, cause);
  else begin(next);
  return !obstacle;
}

/** `update`, for a machine that may have to be started, or may be held. */
export function advance(root: Machine, dt: number): void {
  if (isAsleep(root)) wake(root);
  if (holdOf(root)) root.graph.moments.heldTick?.(root, dt);
  else if (root.visit) tickBy(root, dt);
}

/** `update`, for one that runs freely. */
export function tickBy(root: Machine, dt: number): void {
  root.dt = dt;
  tick(root, root);
}

/** Stops a machine, without waiting for its exit hooks. */
export function halt(machine: Machine): void {
  if (holdOf(machine)) release(machine);
  if (machine.visit) change(machine.visit, undefined, STOP);
  else stopped.set(machine, { last: latestVisit(machine) });
  release(machine);
}

/** Stops a root and forgets its run. What its hooks and listeners ask for meanwhile is dropped. */
export function startOver(root: Machine): void {
  droppingRequests(root, () => {
    halt(root);
    forget(root, RESET);
  });
}
startOver.urgent = true;

/** Makes a machine whose visits have ended as it was when new. */
export function forget(machine: Machine, cause: Cause): void {
  machine.visit = undefined;
  machine.dt = 0;
  stopped.set(machine, undefined);
  origins.set(machine, undefined);
  cutShort.set(machine, undefined);
  machine.graph.moments.forget?.(machine, cause);
}

/** The state that a machine last began in, or else the one that it will begin in. */
export function originOf(machine: Machine): Node | undefined {
  return origins.get(machine)?.node ?? machine.graph.initial;
}
