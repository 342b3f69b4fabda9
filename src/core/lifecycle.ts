// What a machine's methods do when their turn comes: start, go, tick, stop and forget.
import { holdOf } from './backlog.js';
import { change, stopped, tick, whyClosed, whyRefused } from './engine.js';
import type { Machine } from './machine.js';
import type { Cause } from './moments.js';
import type { Node } from './node.js';
import { Slot } from './slot.js';
import { drain, release, request } from './step.js';
import type { StateId } from './type-helpers.js';
import { Visit } from './visit.js';

const START: Cause = { kind: 'start' };
export const STOP: Cause = { kind: 'stop' };

/** Where a machine last began. Most begin in their `initial` option, which is not noted. */
export const origins = new Slot<Machine, { readonly node: Node; readonly data: unknown }>();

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
  change(undefined, first, START);
}

/** Starts a machine that is asleep, and sees to all that its enter hooks ask for. */
export function wake(machine: Machine): void {
  begin(new Visit(machine, machine.graph.initialNode()));
  if (machine.backlog) drain(machine);
}

/** The machine's own `go` and `reenter`. */
export function move(next: Visit, cause: Cause): boolean {
  const { machine, node } = next;
  const { visit } = machine;
  if (visit === undefined) return moveFromRest(next, cause);
  const obstacle = whyRefused(machine, visit.node, node, cause);
  if (obstacle === undefined) change(visit, next, cause);
  else machine.graph.moments.refused?.(machine, node, obstacle, cause);
  return obstacle === undefined;
}

/** The same for a machine that is not running. One without an initial state begins in the target. */
function moveFromRest(next: Visit, cause: Cause): boolean {
  const { machine, node } = next;
  if (isAsleep(machine) && machine.graph.initial) {
    wake(machine);
    return holdOf(machine) ? request(machine, move, next, cause) : move(next, cause);
  }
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
  if (machine.visit) change(machine.visit, undefined, STOP);
  else stopped.set(machine, { last: latestVisit(machine) });
  release(machine);
}

/** Makes a machine whose visits have ended as it was when new. */
export function forget(machine: Machine): void {
  machine.visit = undefined;
  machine.dt = 0;
  stopped.set(machine, undefined);
  origins.set(machine, undefined);
  machine.graph.moments.forget?.(machine);
}

/** The state that a machine last began in, or else the one that it will begin in. */
export function originOf(machine: Machine): Node | undefined {
  return origins.get(machine)?.node ?? machine.graph.initial;
}
