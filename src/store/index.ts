import { pathsOf, watch } from '../nest/internal.js';
import {
  checkHook,
  currentNode,
  followIfPromise,
  hasEnded,
  inStep,
  isInStep,
  latestVisit,
  machineOf,
  optionsOf,
  tell,
  type DataOf,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';

/** What a store holds: a union, so that testing `state` narrows `data`. */
export type StoreValue<
  S extends StateId = StateId,
  T extends Types = Types,
  K extends S = S,
> = K extends unknown
  ? { readonly state: K; readonly data: DataOf<T, K>; readonly pending: S | undefined }
  : never;

interface Value {
  readonly state: StateId;
  readonly data: unknown;
  readonly pending: StateId | undefined;
  readonly paths?: StateId[][];
}

interface Subscriber {
  readonly invalidate: (() => void) | undefined;
  heard: Value;
}

/** A machine as user interfaces read it. Both functions are bound. */
export interface Store<V> {
  /**
   * Calls `listener` now and with each new value, until the returned function is called. Svelte
   * passes `invalidate`, which is called before any listener hears of a new value.
   */
  readonly subscribe: (listener: (value: V) => void, invalidate?: () => void) => () => void;
  /** The value, which is the same object until one of its members changes. */
  readonly get: () => V;
}

/**
 * A Svelte store as it stands, and what React's `useSyncExternalStore` takes. With `deep`, it also
 * follows the machine's children, and its value has their `paths`, as `activePaths` gives them.
 */
export function toStore<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  options: { deep: true },
): Store<StoreValue<S, T> & { readonly paths: readonly (readonly [S, ...StateId[]])[] }>;
/** A Svelte store as it stands, and what React's `useSyncExternalStore` takes. */
export function toStore<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  options?: { deep?: boolean },
): Store<StoreValue<S, T>>;
export function toStore(source: unknown, options?: { deep?: boolean }): unknown {
  const machine = machineOf(source);
  const { deep } = optionsOf(machine.graph, options);
  const subscribers = new Set<Subscriber>();
  let value: Value | undefined;
  let announced: Value | undefined;

  function get(): Value {
    if (value && !currentNode(machine)) return value; // Put back to before it had any state.
    const { state, pending } = machine;
    const data = latestVisit(machine)?.data;
    const tree = deep ? { paths: pathsOf(machine) } : {};
    if (
      value?.state !== state ||
      value.pending !== pending ||
      !Object.is(value.data, data) ||
      JSON.stringify(value.paths) !== JSON.stringify(tree.paths)
    ) {
      value = { state, data, pending, ...tree };
    }
    return value;
  }

  function subscribe(listener: (value: Value) => unknown, invalidate?: () => void): () => void {
    checkHook(machine.graph, 'the listener', listener);
    const subscriber = { invalidate, heard: get() };
    let isInFirstCall = true;
    const notify = (): unknown => {
      if (isInFirstCall) return undefined;
      const current = get();
      if (subscriber.heard === current) return undefined;
      if (announced !== current)
        for (const other of subscribers) if (other.heard !== current) other.invalidate?.();
      subscriber.heard = announced = current;
      return listener(current);
    };
    // Listeners miss the start of an async exit, a reset, a silent restore, and the children.
    const isInExitHook = isInStep(machine) && !!machine.visit && hasEnded(machine.visit);
    const stopWatching = watch(machine, notify, isInExitHook);
    const stopListening = deep ? undefined : machine.onChange(notify);
    const unsubscribe = (): void => {
      subscribers.delete(subscriber);
      stopWatching();
      stopListening?.();
    };
    subscribers.add(subscriber);
    try {
      followIfPromise(machine, listener(subscriber.heard));
      isInFirstCall = false;
      // If that call has moved the machine, it hears of that now that it has returned.
      if (subscriber.heard !== get())
        inStep(machine, () => {
          tell(machine, notify);
        });
    } catch (error) {
      unsubscribe();
      throw error;
    }
    return unsubscribe;
  }

  return { subscribe, get };
}
