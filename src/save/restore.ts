import { NONE, families } from '../nest/internal.js';
import {
  Phase,
  announce,
  backlogOf,
  fail,
  forget,
  hasUnfinished,
  listeners,
  mustWait,
  release,
  request,
  rootOf,
  runHook,
  runHooks,
  stepFor,
  type Cause,
  type Job,
  type Machine,
  type Runnable,
  type StateId,
  type Types,
  type Visit,
} from '../seam/index.js';
import { pausedIn, resume } from '../stack/internal.js';
import type { Snapshot, VisitDetails } from './format.js';
import { Rebuild } from './rebuild.js';
import { verify } from './verify.js';

const RESTORE: Cause = { kind: 'restore' };

interface Options {
  /** Run the old states' exit hooks and the new ones' enter hooks. */
  enter?: boolean;
  /** Tell no `onChange` listener. Stores still follow. */
  silent?: boolean;
}

/** A rebuilt visit that may have hooks to run. */
interface Arrival {
  readonly visit: Visit;
  readonly details: VisitDetails | null;
}

/** The machines that somebody listens to, each with the state that it was in. */
type Audience = { readonly machine: Machine; readonly from: StateId | undefined }[];

/**
 * Puts a machine of the same description where a snapshot was taken. It runs no hooks, unless
 * `enter` asks for the old states' exit hooks and the new ones' enter hooks. A bad snapshot is
 * refused whole, with an `FSMError`.
 */
export function restore<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  snapshot: unknown,
  options: Options = {},
): void {
  const root = rootOf(machine);
  verify(root.graph, snapshot);
  if (!mustWait(root)) {
    restoreStep(root, root, snapshot, options);
    return;
  }
  // The description, or the snapshot, may be changed while this waits.
  const job: Job = () => {
    if (isStillGood(root, snapshot)) replaceAll(root, snapshot, options);
  };
  job.urgent = true;
  request(root, job);
}

const restoreStep = /* @__PURE__ */ stepFor(replaceAll);

function isStillGood(root: Machine, snapshot: unknown): boolean {
  try {
    verify(root.graph, snapshot);
    return true;
  } catch (error) {
    fail(root, error);
    return false;
  }
}

function replaceAll(root: Machine, snapshot: Snapshot, options: Options): void {
  const audience: Audience = [];
  endVisits(root, options, audience);
  if (options.enter) release(root); // A restore waits for no async exit.
  forget(root);
  root.dt = snapshot.dt;
  include(audience, root, undefined);
  const arrivals: Arrival[] = [];
  new Rebuild((visit, details) => {
    include(audience, visit.machine, undefined);
    if (options.enter || details) arrivals.push({ visit, details });
  }).machine(root, snapshot, false, snapshot.originData);

  for (const { machine, from } of audience) machine.graph.moments.changed?.(machine, from, RESTORE);
  if (arrivals.length) runOwedHooks(arrivals, options);
  if (options.silent || !audience.length) return;
  for (const { machine, from } of audience.reverse())
    if (machine.running || from !== undefined) announce(machine, from);
}

function runOwedHooks(arrivals: readonly Arrival[], options: Options): void {
  for (const { visit, details } of arrivals) {
    if (options.enter || details?.owed.includes('enter'))
      runEnterHooks(visit, options.enter ? undefined : details?.unfinished);
  }
  for (const { visit, details } of arrivals) if (details?.owed.includes('resume')) resume(visit);
}

function include(audience: Audience, machine: Machine, from: StateId | undefined): void {
  if (!listeners.get(machine) && !machine.graph.moments.changed) return;
  for (const other of audience) if (other.machine === machine) return;
  audience.push({ machine, from });
}

/** Ends a machine's visits, top and innermost first. No child is stopped, which would tell of it. */
function endVisits(machine: Machine, options: Options, audience: Audience): void {
  if (!machine.visit) return;
  include(audience, machine, machine.state);
  const stack = pausedIn(machine);
  endVisit(machine.visit, options, audience);
  for (let depth = stack.length - 1; depth >= 0; depth--)
    endVisit(stack[depth] as Visit, options, audience);
}

function endVisit(visit: Visit, options: Options, audience: Audience): void {
  if (visit.phase === Phase.Ended) return;
  visit.end();
  const children = families.get(visit)?.children ?? NONE;
  for (let index = children.length - 1; index >= 0; index--)
    endVisits(children[index] as Machine, options, audience);
  if (options.enter) runExitHooks(visit);
}

function runExitHooks(visit: Visit): void {
  const departure = visit.depart(undefined);
  runHooks(visit.node.hooks.exit, departure);
  if (hasUnfinished(departure)) backlogOf(visit.machine).departures.push(departure);
  else departure.end();
}

/** Runs the enter hooks at these positions, or else all. */
function runEnterHooks(visit: Visit, positions: readonly number[] | undefined): void {
  const { graph } = visit.machine;
  if (!positions && graph.moments.beforeEnter?.(visit)) return;
  visit.node.hooks.enter.forEach((hook, position) => {
    if (!positions || positions.includes(position)) runHook(hook, visit, position);
  });
  graph.moments.afterEnter?.(visit);
}
