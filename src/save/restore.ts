import { NONE, families } from '../nest/internal.js';
import {
  announce,
  catchUp,
  departuresOf,
  enter,
  fail,
  forget,
  hasEnded,
  listeners,
  momentsOf,
  mustWait,
  optionsOf,
  partsOf,
  release,
  request,
  rootOf,
  runExitHooks,
  runHook,
  stepFor,
  type Cause,
  type Job,
  type Machine,
  type Runnable,
  type StateId,
  type Types,
  type Visit,
} from '../seam/index.js';
import { pause, pausedIn, resume } from '../stack/internal.js';
import type { Snapshot } from './format.js';
import { Rebuild } from './rebuild.js';
import { verify } from './verify.js';

const RESTORE: Cause = { kind: 'restore' };

interface Options {
  /** Run the old states' exit hooks and the new ones' enter hooks. */
  enter?: boolean;
  /** Tell no `onChange` listener. Stores still follow. */
  silent?: boolean;
}

/** The machines that a listener or an extra follows, each with the state that it was in. */
type Followed = Map<Machine, StateId | undefined>;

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
  optionsOf(root.graph, options);
  const verified = verify(root.graph, snapshot);
  catchUp(root, true);
  if (!mustWait(root)) {
    restoreStep(root, root, verified, options);
    return;
  }
  // The description, or the snapshot, may be changed while this waits.
  const job: Job = () => {
    const stillGood = verifyAgain(root, snapshot);
    if (stillGood) replaceAll(root, stillGood, options);
  };
  job.urgent = true;
  request(root, job);
}

const restoreStep = /* @__PURE__ */ stepFor(replaceAll);

function verifyAgain(root: Machine, snapshot: unknown): Snapshot | undefined {
  try {
    return verify(root.graph, snapshot);
  } catch (error) {
    fail(root, error);
    return undefined;
  }
}

function replaceAll(root: Machine, snapshot: Snapshot, options: Options): void {
  const followed: Followed = new Map();
  endVisits(root, options, followed);
  if (departuresOf(root).length) release(root); // A restore waits for no async exit.
  forget(root, RESTORE);
  root.dt = snapshot.dt;
  noteIfFollowed(followed, root, undefined);

  // No hook may run before the whole tree stands, and none resumes before all have been entered.
  const entries: (() => void)[] = [];
  const resuming: Visit[] = [];
  new Rebuild({
    arrived(visit, details) {
      noteIfFollowed(followed, visit.machine, undefined);
      const positions = options.enter ? undefined : details?.unfinished;
      if (options.enter || details?.owed.includes('enter'))
        entries.push(() => {
          if (positions) finishEntering(visit, positions);
          else enter(visit);
        });
      if (details?.owed.includes('resume')) resuming.push(visit);
    },
    paused(visit) {
      if (options.enter)
        entries.push(() => {
          pause(visit);
        });
    },
  }).machine(root, snapshot, false, snapshot.originData);

  for (const [machine, from] of followed) machine.graph.moments.changed?.(machine, from, RESTORE);
  for (const runHooks of entries) runHooks();
  resuming.forEach(resume);
  if (options.silent || !followed.size) return;
  for (const [machine, from] of Array.from(followed).reverse())
    if (machine.running || from !== undefined) announce(machine, from);
}

/** Goes on with an entry that a snapshot cut short: runs the enter hooks at these positions again. */
function finishEntering(visit: Visit, positions: readonly number[]): void {
  partsOf(visit.node.enter).forEach((hook, position) => {
    if (positions.includes(position)) runHook('enter', hook, visit);
  });
  visit.machine.graph.moments.afterEnter?.(visit);
}

function noteIfFollowed(followed: Followed, machine: Machine, from: StateId | undefined): void {
  const isFollowed = listeners.get(machine) ?? machine.graph.moments.changed;
  if (isFollowed && !followed.has(machine)) followed.set(machine, from);
}

/** Ends a machine's visits, top and innermost first. No child is stopped, which would tell of it. */
function endVisits(machine: Machine | undefined, options: Options, followed: Followed): void {
  if (!machine?.visit) return;
  noteIfFollowed(followed, machine, machine.state);
  const stack = pausedIn(machine);
  endVisit(machine.visit, options, followed);
  for (let depth = stack.length - 1; depth >= 0; depth--)
    endVisit(stack[depth] as Visit, options, followed);
  momentsOf(machine.graph).discarded?.(machine);
}

function endVisit(visit: Visit, options: Options, followed: Followed): void {
  if (hasEnded(visit)) return;
  visit.end();
  const children = families.get(visit)?.children ?? NONE;
  for (let index = children.length - 1; index >= 0; index--)
    endVisits(children[index], options, followed);
  if (options.enter && visit.node.exit) runExitHooks(visit, undefined, visit.node.exit);
}
