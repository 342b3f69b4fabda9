import { families } from '../nest/internal.js';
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
  isLive,
  quote,
  visitOf,
  type Extra,
  type Machine,
  type Public,
  type StateId,
  type Types,
  type Visit,
} from '../seam/index.js';
import { ALMOST } from '../targets/internal.js';
import { paces, stamp, timeFor } from './stamps.js';

interface Wait {
  readonly duration: number;
  readonly since: number | undefined;
  /** It began after the visit's children did, and so ticks after them. */
  readonly followsChildren: boolean;
  elapsed: number;
  readonly onProgress: ((progress: number) => unknown) | undefined;
  /** Resolves the promise, or rejects it if the visit has ended. */
  readonly settle: () => void;
}

export const waits = /* @__PURE__ */ new Slot<Visit, Set<Wait>>();
/** On a root: resolves once the waits that are due have each had their turn. */
export const turns = /* @__PURE__ */ new Slot<Machine, Promise<void>>();

const waiting: Extra = {
  order: Order.Wait,
  afterUpdate(visit) {
    if (isLive(visit) && waits.get(visit)?.size) advance(visit, visit.dt, false);
  },
  afterTick(visit) {
    if (isLive(visit) && waits.get(visit)?.size) advance(visit, visit.dt, true);
  },
  heldTick(root, dt) {
    for (const departure of departuresOf(root)) advance(departure, dt, false);
  },
  ended(visit) {
    waits.get(visit)?.forEach(({ settle }) => {
      settle();
    });
    waits.set(visit, undefined);
  },
};

function advance(visit: Visit, dt: number, followsChildren: boolean): void {
  const { machine } = visit;
  const wasLive = isLive(visit); // A departure never is.
  const all = waits.get(visit);
  for (const wait of all ?? []) {
    if (wasLive && !isLive(visit)) return; // A callback's `go` skips the rest of the tick.
    if (wait.followsChildren !== followsChildren) continue;
    wait.elapsed += timeFor(machine, visit, wait.since, dt);
    const isDue = wait.elapsed >= wait.duration * ALMOST;
    try {
      const result = wait.onProgress?.(isDue ? 1 : wait.elapsed / wait.duration);
      followIfPromise(machine, result, visit);
    } catch (error) {
      fail(machine, error);
    }
    if (!isDue) continue;
    all?.delete(wait);
    // Waits take turns, because the script that one resumes may end the visit of the next.
    void turns.set(machine.root, (turns.get(machine.root) ?? Promise.resolve()).then(wait.settle));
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
    const all = waits.get(owner) ?? waits.set(owner, new Set<Wait>());
    const followsChildren = !!families.get(owner);
    const add = (): void => {
      all.add({ duration, since: stamp(machine), followsChildren, elapsed: 0, onProgress, settle });
    };
    const pace = paces.get(machine.root);
    if (hasEnded(owner)) settle();
    else if (pace) pace.around(add);
    else add();
  });
  promise.catch(() => undefined); // A wait that nobody awaits may be aborted in silence.
  return promise;
}
