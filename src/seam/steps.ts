import { call, follow } from '../core/hooks.js';
import { wake, type Machine } from '../core/machine.js';
import type { Hook, Node } from '../core/node.js';
import { Phase, Status } from '../core/phases.js';
import { recordsOf } from '../core/records.js';
import { finish, request } from '../core/step.js';
import { Visit } from '../core/visit.js';
import { extend } from './extend.js';
import type { Cause } from './news.js';

/**
 * Makes a request on behalf of a machine or a visit. It starts a machine as `go` does, and does
 * nothing for a visit that has ended or a machine that is not active. `job` gets the current visit.
 */
export function act(at: Machine | Visit, job: (visit: Visit) => boolean): boolean {
  const asker = at instanceof Visit ? at : undefined;
  const machine = at instanceof Visit ? at.machine : at;
  if (asker?.phase === Phase.Ended) return false;
  if (machine.status === Status.Asleep) wake(machine);
  const { root } = machine;
  if (root.busy || root.backlog !== undefined)
    return request(machine, perform.bind(undefined, machine, asker, job));
  // As in the machine's own `go`, the common case makes no job for the queue.
  root.busy = true;
  const result = perform(machine, asker, job);
  finish(root);
  return result;
}

function perform(
  machine: Machine,
  asker: Visit | undefined,
  job: (visit: Visit) => boolean,
): boolean {
  const { visit } = machine;
  if (visit === undefined || !machine.running || visit.records?.paused) return false;
  return asker?.phase !== Phase.Ended && job(visit);
}

/** As a visit's own `go`, once that has been accepted. */
export function commit(visit: Visit, to: Node, cause: Cause): void {
  const { machine } = visit;
  visit.phase = Phase.Leaving;
  const accepted = request(machine, () => {
    if (visit.phase !== Phase.Ended)
      extend(machine.graph).change(visit, new Visit(machine, to), cause);
  });
  if (!accepted) visit.phase = Phase.Live;
}

export function isOpen({ machine, node }: Visit, to: Node): boolean {
  return machine.graph.engine.isOpen(node, to, machine);
}

/** The destination of the change that holds this machine's tree, if one does. */
export function heldOf(machine: Machine): Visit | undefined {
  return machine.root.backlog?.held;
}

/** Runs a user's callback. It may be async, and is then treated like an async enter hook. */
export function runCallback(callback: Hook, visit: Visit): void {
  call(callback, visit, followCallback);
}

function followCallback(visit: Visit, script: PromiseLike<unknown>): Promise<void> {
  return follow(visit, script, (recordsOf(visit).callbacks ??= { scripts: 0 }));
}

/** A copy of a hook that `off` leaves alone. */
export function pin(hook: (visit: Visit) => unknown): Hook {
  return Object.assign(hook.bind(undefined), { pinned: true as const });
}
