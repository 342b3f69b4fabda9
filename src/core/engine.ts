// The edge test, a change and a tick, each in the order that the manual gives.
// All of it runs inside a step. Extras take part through `graph.moments`, and nowhere else.
import { follow, hasUnfinished, isThenable, runHook, runHooks } from './hooks.js';
import type { Machine } from './machine.js';
import type { Cause, Obstacle } from './moments.js';
import type { Hook, Node } from './node.js';
import { Phase } from './phase.js';
import { Slot } from './slot.js';
import { backlogOf, fail, holdOf, request } from './step.js';
import type { StateId } from './type-helpers.js';
import type { Visit } from './visit.js';

export type Listener = (to: StateId | undefined, from: StateId | undefined) => unknown;

/** A change that has been accepted, but not made yet. */
export interface Change {
  readonly next: Visit;
  readonly cause: Cause;
}

export const GO: Cause = { kind: 'go' };

export const listeners = new Slot<Machine, Set<Listener>>();
/** Set while a machine is stopped. `last` is the visit that it stopped in, if it had begun. */
export const stops = new Slot<Machine, { readonly last: Visit | undefined }>();

/** The edge test: what keeps a machine from going from one state to another, if anything. */
export function whyClosed(
  machine: Machine,
  from: Node | undefined,
  to: Node,
  cause: Cause,
): Obstacle | undefined {
  const row = from?.row;
  if (from === to && !cause.reenter) return 'current';
  if (!to.enabled) return 'disabled';
  // A state needs no edge to itself, but one with an empty row is never left.
  if (row !== undefined && !(from === to ? row.length : row.includes(to.id))) return 'no-edge';
  return machine.graph.moments.closes?.(machine, from, to);
}

/** The edge test, for a change that will be made if it passes. */
export function whyRefused(
  machine: Machine,
  from: Node | undefined,
  to: Node,
  cause: Cause,
): Obstacle | undefined {
  return (
    whyClosed(machine, from, to, cause) ?? machine.graph.moments.vetoes?.(machine, from, to, cause)
  );
}

/** Accepts a visit's own change. It is made when its turn comes, unless the visit ends first. */
export function commit(visit: Visit, next: Visit, cause: Cause): boolean {
  visit.phase = Phase.Leaving;
  if (request(visit.machine, changeIfAlive, visit, { next, cause })) return true;
  visit.phase = Phase.Live; // The loop limit dropped it.
  return false;
}

/** The job of `commit`. */
export function changeIfAlive(visit: Visit, { next, cause }: Change): void {
  if (visit.phase !== Phase.Ended) change(visit, next, cause);
}

/** A change, from a visit to the next one or to a stop. */
export function change(visit: Visit, next: Visit | undefined, cause: Cause): void {
  if (visit.machine.graph.moments.diverts?.(visit, next, cause)) return;
  leave(visit, next);
  arrive(visit.machine, next, cause);
}

/** The first half of a change. A stop that cuts an async exit short finds it done already. */
export function leave(visit: Visit, next: Visit | undefined): void {
  if (visit.phase === Phase.Ended) return;
  visit.end();
  visit.machine.graph.moments.leaving?.(visit);
  runExitHooks(visit, next);
}

export function runExitHooks(visit: Visit, next: Visit | undefined): void {
  if (!visit.node.exit.length) return;
  const departure = visit.depart(next);
  runHooks(visit.node.exit, departure);
  // Most have nothing in any slot: no signal, no wait, no async hook.
  if (departure.cells === undefined) departure.phase = Phase.Ended;
  else endOrAwait(departure);
}

function endOrAwait(departure: Visit): void {
  if (hasUnfinished(departure)) backlogOf(departure.machine).exits.push(departure);
  else departure.end();
}

/** The second half of a change. Async exits hold it, and the whole tree, until they are over. */
export function arrive(machine: Machine, next: Visit | undefined, cause: Cause): void {
  const { backlog } = machine.root;
  if (next !== undefined && backlog?.exits.length) {
    backlog.hold = { next, resume: arrive.bind(undefined, machine, next, cause) };
    return;
  }
  const from = machine.visit?.node.id;
  if (next === undefined) stops.set(machine, { last: machine.visit });
  else next.from = from;
  machine.visit = next;
  machine.graph.moments.changed?.(machine, from, cause);
  if (next !== undefined) enter(next);
  if (machine.cells !== undefined) announce(machine, from);
}

export function enter(visit: Visit): void {
  const { graph } = visit.machine;
  if (graph.moments.entering?.(visit)) return;
  runHooks(visit.node.enter, visit);
  graph.moments.entered?.(visit);
}

/** Tells the listeners. One that subscribes meanwhile does not hear of this change. */
export function announce(machine: Machine, from: StateId | undefined): void {
  for (const listener of [...(listeners.get(machine) ?? [])]) {
    try {
      const result = listener(machine.visit?.node.id, from);
      if (isThenable(result)) void follow(machine, result);
    } catch (error) {
      fail(machine, error);
    }
  }
}

/** A tick of a running machine, by its root's `dt`. */
export function tick(machine: Machine): void {
  const { graph, root } = machine;
  graph.moments.beforeTick?.(machine);
  const visit = machine.visit as Visit;
  if (holdOf(root) !== undefined) return;

  visit.time += root.dt;
  const hooks = visit.node.update;
  for (let index = 0; index < hooks.length && visit.phase === Phase.Live; index++)
    runHook(hooks[index] as Hook, visit);
  graph.moments.afterUpdate?.(visit);
  if (holdOf(root) === undefined) graph.moments.afterTick?.(visit);
}

/** Whether an async hook of the machine's current state or change is running. */
export function isBusy(machine: Machine): unknown {
  const { visit, pending, graph } = machine;
  return (
    pending !== undefined || (visit && hasUnfinished(visit)) || graph.moments.isBusy?.(machine)
  );
}
