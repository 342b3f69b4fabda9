import {
  Order,
  Slot,
  abortError,
  attach,
  checkDuration,
  checkHook,
  departuresOf,
  fail,
  followIfPromise,
  hasEnded,
  inLateStep,
  isLive,
  quote,
  visitOf,
  workOf,
  type Agenda,
  type Extra,
  type Machine,
  type Public,
  type StateId,
  type Types,
  type Visit,
} from '../seam/index.js';
import { isDue, paces, timeLeft } from '../targets/internal.js';
import { backdate, countDown, exitClocks, passInExits, timeSpent, type Countdown } from './ages.js';

interface Wait {
  readonly timer: Countdown;
  readonly onProgress: ((progress: number) => unknown) | undefined;
  /** Resolves the promise, or rejects it if the visit has ended. */
  readonly settle: () => void;
}

export const waits = /* @__PURE__ */ new Slot<Visit, Set<Wait>>();
/** On a root, while waits are due: resolves once they have each had their turn. */
export const turns = /* @__PURE__ */ new Slot<Machine, Promise<void>>();
/** Nothing tells which script a wait resumes, so a visit notes how many its latest did not. */
export const resumptions = /* @__PURE__ */ new Slot<Visit, { otherScripts: number }>();

const waiting: Extra = {
  order: Order.Wait,
  afterUpdate(visit) {
    if (isLive(visit) && waits.get(visit)?.size) advance(visit, visit.machine.root.dt);
  },
  heldTick(root, dt) {
    passInExits(root, dt);
    for (const departure of departuresOf(root)) advance(departure, 0);
  },
  planning: planWaits,
  ended(visit) {
    for (const { settle } of waits.get(visit) ?? []) settle();
    waits.set(visit, undefined);
  },
};

export function planWaits(visit: Visit, agenda: Agenda): void {
  for (const { timer, onProgress } of waits.get(visit) ?? []) {
    agenda.add(timeLeft(timer.clock, timer));
    if (onProgress) agenda.needsTicks = true;
  }
}

/** How many of a visit's async hooks and callbacks could be in a `wait`. */
export function countScripts(visit: Visit): number {
  return workOf(visit).filter(({ hook }) => hook.begins !== 'task').length;
}

function advance(visit: Visit, dt: number): void {
  const { machine } = visit;
  const wasLive = isLive(visit); // A departure never is.
  const all = waits.get(visit);
  let due: Wait[] | undefined;
  for (const wait of all ?? []) {
    if (wasLive && !isLive(visit)) break; // A callback's `go` skips the rest of the tick.
    const { timer, onProgress } = wait;
    if (timer.since >= timer.clock.elapsed) backdate(timer, dt); // It began in this tick.
    const isOver = isDue(timer.clock, timer);
    try {
      followIfPromise(
        machine,
        onProgress?.(isOver ? 1 : timeSpent(timer) / (timer.duration || 1)),
        visit,
      );
    } catch (error) {
      fail(machine, error);
    }
    if (isOver && all?.delete(wait)) (due ??= []).push(wait);
  }
  if (due) resume(visit, due);
}

/** Waits take turns, because the script that one resumes may end the visit of the next. */
function resume(visit: Visit, due: readonly Wait[]): void {
  const { root } = visit.machine;
  const resumption = { otherScripts: Math.max(countScripts(visit) - due.length, 0) };
  for (const { settle } of due) {
    const turn = (turns.get(root) ?? Promise.resolve()).then(() => {
      if (turns.get(root) === turn) turns.set(root, undefined);
      resumptions.set(visit, resumption);
      settle();
    });
    void turns.set(root, turn);
  }
}

/**
 * Waits for `duration` of the machine's own time, and calls `onProgress` with 0…1 on each tick.
 * It resumes once the caller of `update` yields, or rejects with an `AbortError` if the visit
 * has ended by then.
 */
export function wait<S extends StateId, T extends Types, K extends S>(
  visit: Public.Visit<S, T, K> | Public.Departure<S, T, K>,
  duration: number,
  onProgress?: (progress: number) => void,
): Promise<void> {
  const owner = visitOf(visit);
  const { machine } = owner;
  checkDuration(machine.graph, 'the duration of wait()', duration);
  if (onProgress) checkHook(machine.graph, 'the callback of wait()', onProgress);
  attach(machine.graph, waiting);
  attach(machine.root.graph, waiting);

  const promise = new Promise<void>((resolve, reject) => {
    const settle = (): void => {
      if (!hasEnded(owner)) resolve();
      else reject(abortError(`The wait in ${quote(owner.node.name)} outlived its visit.`));
    };
    // As a step, after which whoever drives the tree looks at its deadlines again.
    inLateStep(machine, () => {
      if (hasEnded(owner)) settle();
      else add(owner, { timer: timerFor(owner, duration), onProgress, settle });
    });
  });
  promise.catch(() => undefined); // A wait that nobody awaits may be aborted in silence.
  return promise;
}

function add(visit: Visit, wait: Wait): void {
  (waits.get(visit) ?? waits.set(visit, new Set<Wait>())).add(wait);
  paces.get(visit.machine.root)?.markStale();
}

/** A visit's clock stands still during its exit, so a departure has one of its own. */
function timerFor(visit: Visit, duration: number): Countdown {
  const { root } = visit.machine;
  const clock =
    'toData' in visit ? (exitClocks.get(visit) ?? exitClocks.set(visit, { elapsed: 0 })) : visit;
  return countDown(clock, duration, paces.get(root)?.lagOf(visit));
}
