import { runHooks } from './hooks.js';
import type { Machine } from './machine.js';
import { Phase, Status } from './phases.js';
import { backlogOf, fail } from './step.js';
import type { StateId } from './type-helpers.js';
import { Visit } from './visit.js';

/** Runs the exit hooks of a visit that has just ended. */
export function depart(visit: Visit, next: Visit | undefined): void {
  const { machine, node } = visit;
  if (!node.exit.length) return;
  const departure = new Visit(machine, node, visit.data);
  departure.phase = Phase.Leaving;
  departure.time = visit.time;
  departure.to = next?.node.id;
  runHooks(node.exit, departure);
  if (departure.records?.scripts) backlogOf(machine).exits.push(departure);
  else departure.end();
}

/** Makes a visit the current one, at once or when the async exits are over. */
export function arrive(machine: Machine, next: Visit | undefined): void {
  const from = machine.status === Status.Running ? machine.visit?.node.id : undefined;
  const { backlog } = machine.root;
  if (next === undefined) {
    machine.status = Status.Stopped;
  } else if (backlog?.exits.length) {
    backlog.held = next;
    return;
  } else {
    next.from = from;
    machine.visit = next;
    machine.status = Status.Running;
    machine.graph.engine.enter(next);
  }
  if (machine.records !== undefined) announce(machine, next?.node.id, from);
}

export function announce(
  machine: Machine,
  to: StateId | undefined,
  from: StateId | undefined,
): void {
  for (const listener of machine.records?.listeners ?? []) {
    try {
      listener(to, from);
    } catch (error) {
      fail(machine, error);
    }
  }
}
