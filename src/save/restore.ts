import { NONE, families } from '../nest/internal.js';
import {
  announce,
  catchUp,
  checkObject,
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
import { isPaused, pause, pausedIn, resume } from '../stack/internal.js';
import { fitTree } from './fit.js';
import type { MachinePlan, VisitPlan } from './plan.js';
import { rebuild } from './rebuild.js';
import { checkForm } from './schema.js';

const RESTORE: Cause = { kind: 'restore' };

interface Options {
  /** Run the old states' exit hooks and the new ones' enter hooks. */
  enter?: boolean;
  /** Tell no `onChange` listener. Stores still follow. */
  silent?: boolean;
  /** The new names of states. Each applies in every machine that has it, and lacks the old one. */
  renamed?: Readonly<Record<string, string>>;
  /** Enter a state afresh if its progress does not fit, and start a machine whose state is gone. */
  restart?: boolean;
}

/** A snapshot, as it is to go into a root. */
interface Fitted {
  readonly dt: number;
  readonly plan: MachinePlan;
}

const NO_RENAMES = {};

/** The machines that a listener or an extra follows, each with the state that it was in. */
type Followed = Map<Machine, StateId | undefined>;

/**
 * Puts a machine where a snapshot was taken, also after its description has changed. It runs only
 * the hooks of what is unfinished or new, unless `enter` asks for the old states' exit hooks and the
 * new ones' enter hooks. A snapshot that does not fit is refused whole, with an `FSMError`.
 */
export function restore<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  snapshot: unknown,
  options: Options = {},
): void {
  const root = rootOf(machine);
  optionsOf(root.graph, options);
  const fitted = fit(root, snapshot, options);
  catchUp(root, true);
  if (!mustWait(root)) {
    restoreStep(root, root, fitted, options);
    return;
  }
  // The description, or the snapshot, may be changed while this waits.
  const job: Job = () => {
    let stillFitted: Fitted;
    try {
      stillFitted = fit(root, snapshot, options);
    } catch (error) {
      fail(root, error);
      return;
    }
    release(root);
    replaceAll(root, stillFitted, options);
  };
  job.urgent = true;
  request(root, job);
}

const restoreStep = /* @__PURE__ */ stepFor(replaceAll);

function fit(
  root: Machine,
  snapshot: unknown,
  { renamed = NO_RENAMES, restart = false }: Options,
): Fitted {
  const { graph } = root;
  checkObject(graph, 'the option "renamed"', renamed);
  const saved = checkForm(graph, snapshot);
  const hasMarks = (saved.version as number) > 1;
  return { dt: saved.dt, plan: fitTree(saved, { hasMarks, renamed, restart, root, placed: [] }) };
}

function replaceAll(root: Machine, { dt, plan }: Fitted, options: Options): void {
  const followed: Followed = new Map();
  endVisits(root, options, followed);
  if (departuresOf(root).length) release(root); // A restore waits for no async exit.
  forget(root, RESTORE);
  root.dt = dt;
  noteIfFollowed(followed, root, undefined);

  // No hook may run before the whole tree stands, and none resumes before all have been entered.
  const entries: (() => void)[] = [];
  const resuming: Visit[] = [];
  rebuild(root, plan, {
    arrived(visit, planned) {
      noteIfFollowed(followed, visit.machine, undefined);
      if (options.enter || planned.enters) entries.push(enter.bind(undefined, visit));
      else if (planned.hooks.length || planned.hasNews)
        entries.push(finishEntering.bind(undefined, visit, planned));
      if (planned.resumes) resuming.push(visit);
    },
    paused(visit, planned, isOnStack) {
      if (options.enter ? isOnStack : planned.isFresh) entries.push(pause.bind(undefined, visit));
    },
  });

  for (const [machine, from] of followed) machine.graph.moments.changed?.(machine, from, RESTORE);
  for (const runHooks of entries) runHooks();
  resuming.forEach(resume);
  if (options.silent || !followed.size) return;
  for (const [machine, from] of Array.from(followed).reverse())
    if (machine.running || from !== undefined) announce(machine, from);
}

/** Runs the hooks that are owed, and begins what is new. In a pause, that waits for a tick. */
function finishEntering(visit: Visit, { hooks }: VisitPlan): void {
  for (const hook of partsOf(visit.node.enter))
    if (hooks.includes(hook)) runHook('enter', hook, visit);
  if (!isPaused(visit)) visit.machine.graph.moments.afterEnter?.(visit);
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
