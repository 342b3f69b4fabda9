// The edge test, a change and a tick, each in the order that the manual gives.
// All of it runs inside a step. Extras take part through `graph.moments`, and nowhere else.
import { backlogOf, holdOf, type Backlog } from './backlog.js';
import { runHook, tell } from './hooks.js';
import type { Machine } from './machine.js';
import type { Cause, Obstacle } from './moments.js';
import type { Hook, Node } from './node.js';
import { Phase } from './phase.js';
import { Slot } from './slot.js';
import { request } from './step.js';
import type { StateId } from './type-helpers.js';
import type { Visit } from './visit.js';
import { hasUnfinished } from './work.js';

export type Listener = (to: StateId | undefined, from: StateId | undefined) => unknown;

export const GO: Cause = { kind: 'go' };

export const listeners = new Slot<Machine, Set<Listener>>();
/** Set while a machine is stopped. `last` is the visit that it stopped in, if it had begun. */
export const stopped = new Slot<Machine, { readonly last: Visit | undefined }>();

/** The edge test: what keeps a machine from going from one state to another, if anything. */
export function whyClosed(
  machine: Machine,
  from: Node | undefined,
  to: Node,
  cause: Cause,
): Obstacle | undefined {
  const row = from?.row;
  if (from === to && !cause.reenter) return 'current';
  if (to.disabled) return 'disabled';
  // A state needs no edge to itself, but one with an empty row is never left.
  if (row !== undefined && !(from === to ? row.length : row.includes(to.id))) return 'no-edge';
  return machine.graph.moments.closes?.(machine, from, to);
}

/** The edge test and the extras' last word, for a change that will be made if it passes. */
export function whyRefused({ machine, node }: Visit, to: Node, cause: Cause): Obstacle | undefined {
  return (
    whyClosed(machine, node, to, cause) ?? machine.graph.moments.vetoes?.(machine, node, to, cause)
  );
}

/** Accepts a visit's own change. It is made when its turn comes, unless the visit ends first. */
export function commit(visit: Visit, next: Visit, cause: Cause, job = changeIfAlive): boolean {
  visit.phase = Phase.Leaving;
  if (request(visit.machine, job, visit, next, cause)) return true;
  visit.phase = Phase.Live; // The loop limit dropped it.
  return false;
}

/** The job of `commit`. */
export function changeIfAlive(visit: Visit, next: Visit, cause: Cause): void {
  if (visit.phase !== Phase.Ended) change(visit, next, cause, true);
}

/** A change, from a visit to the next one. Without `next` it is a stop. */
export function change(visit: Visit, next: Visit | undefined, cause: Cause, isOwn?: true): void {
  const { machine } = visit;
  if (machine.graph.moments.diverts?.(visit, next, cause, isOwn)) return;
  leave(visit, next);
  arrive(machine, next, cause);
}

/** The first half of a change: ends a visit, and runs its exit hooks. */
export function leave(visit: Visit, next: Visit | undefined): void {
  // A stop may cut its async exit short, or the stack may have just left it.
  if (visit.phase === Phase.Ended) return;
  visit.end();
  visit.machine.graph.moments.leaving?.(visit, next);
  if (visit.node.exit !== undefined) runExitHooks(visit, next, visit.node.exit);
}

/** The second half: makes a visit the current one, enters it and tells the listeners. */
export function arrive(machine: Machine, next: Visit | undefined, cause: Cause): void {
  // Async exits hold the change, and the whole tree, until they are over.
  const { backlog } = machine.root;
  if (backlog !== undefined && backlog.departures.length > 0 && next !== undefined) {
    holdFor(backlog, next, cause);
    return;
  }

  const from = machine.visit?.node.id;
  if (next === undefined) stopped.set(machine, { last: machine.visit });
  else next.from = from;
  machine.visit = next;
  machine.graph.moments.changed?.(machine, from, cause);

  if (next !== undefined) enter(next);
  if (machine.cells !== undefined) announce(machine, from);
}

function holdFor(backlog: Backlog, next: Visit, cause: Cause): void {
  const resume = arrive.bind(undefined, next.machine, next, cause);
  backlog.hold = { next, resume, lastRequest: backlog.head && backlog.tail };
}

/** Runs the exit hooks of a visit that has ended. If one is async, the backlog gets the departure. */
export function runExitHooks(visit: Visit, next: Visit | undefined, exit: Hook): void {
  const departure = visit.depart(next);
  runHook('exit', exit, departure);
  // Most have nothing in any slot: no signal, no wait, no async hook.
  if (departure.cells === undefined) departure.phase = Phase.Ended;
  else if (hasUnfinished(departure)) backlogOf(visit.machine).departures.push(departure);
  else departure.end();
}

/** Runs the enter hooks of a visit that has become current, and lets the extras begin theirs. */
export function enter(visit: Visit): void {
  const { graph } = visit.machine;
  if (graph.moments.beforeEnter?.(visit)) return;
  if (visit.node.enter !== undefined) runHook('enter', visit.node.enter, visit);
  graph.moments.afterEnter?.(visit);
}

/** Tells the listeners. One that subscribes meanwhile does not hear of this change. */
export function announce(machine: Machine, from: StateId | undefined): void {
  for (const listener of Array.from(listeners.get(machine) ?? []))
    tell(machine, () => listener(machine.visit?.node.id, from));
}

/** A tick of a running machine, by its root's `dt`. It begins in a tree that is not held. */
export function tick(root: Machine, machine: Machine): void {
  const { graph } = machine;
  if (graph.moments.beforeTick !== undefined) {
    graph.moments.beforeTick(machine);
    if (holdOf(root) !== undefined) return;
  }
  const visit = machine.visit as Visit;
  const { update } = visit.node;
  visit.elapsed += root.dt;
  if (update !== undefined && visit.phase === Phase.Live) runHook('update', update, visit);
  graph.moments.afterUpdate?.(visit);
  if (graph.moments.afterTick !== undefined && holdOf(root) === undefined)
    graph.moments.afterTick(visit);
}
