import {
  Topic,
  fail,
  machineOf,
  observe,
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
}

/** A machine as user interfaces read it. Both functions are bound. */
export interface Store<V> {
  /** Calls `listener` now and with each new value, until the returned function is called. */
  readonly subscribe: (listener: (value: V) => void) => () => void;
  /** The value, which is the same object until `state`, `data` or `pending` changes. */
  readonly get: () => V;
}

/** A Svelte store as it stands. In React: `useSyncExternalStore(store.subscribe, store.get)`. */
export function toStore<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
): Store<StoreValue<S, T>>;
export function toStore(source: unknown): unknown {
  const machine = machineOf(source);
  let value: Value | undefined;

  function get(): Value {
    const { state, pending } = machine;
    const data = machine.visit?.data;
    if (value?.state !== state || value.pending !== pending || !Object.is(value.data, data)) {
      value = { state, data, pending };
    }
    return value;
  }

  function subscribe(listener: (value: Value) => void): () => void {
    let heard = get();
    const notify = (): void => {
      if (heard === get()) return;
      heard = get();
      try {
        listener(heard);
      } catch (error) {
        fail(machine, error);
      }
    };
    const stopListening = machine.onChange(notify);
    // Listeners miss the start of an async exit, and a restore that leaves the machine stopped.
    const stopObserving = observe(machine, (news) => {
      if (news.topic === Topic.Held || (news.cause.kind === 'restore' && !machine.running))
        notify();
    });
    const unsubscribe = (): void => {
      stopListening();
      stopObserving();
    };
    try {
      listener(heard); // Last, because it may move the machine, and must hear of that.
    } catch (error) {
      unsubscribe();
      throw error;
    }
    return unsubscribe;
  }

  return { subscribe, get };
}
