import type { DataArgs, Plain, Public, StateId, TargetArg, Targets, Types } from '../seam/index.js';
import type { StateOf, Weighted } from '../targets/internal.js';

/** A value, or a function of the visit that gives it when its step is reached. */
type Given<Value, V> = Value | ((visit: V) => Value);

/** The arguments after a target: those of the core's `go`, or such a function for the payload. */
type GivenArgs<Args extends unknown[], V> = Args | [data: (visit: V) => Args[0]];

/** What a guard returns. It may be missing, as in `target?.alive`. */
type Guard<V> = (visit: V) => boolean | null | undefined;

/** The steps of a sequence of the state `K`. Each method adds one, and returns the same object. */
export interface Sequence<S extends StateId = StateId, T extends Types = Types, K extends S = S> {
  /** Calls a hook, which must not be async. */
  do(hook: (visit: Public.HookVisit<S, T, K>) => void): this;
  /** Lets this much of the visit's time pass. With 0, it waits for the next tick. */
  wait(duration: Given<number, Public.HookVisit<S, T, K>>): this;
  /** As `wait`, and calls the hook on each of its ticks with the progress, the last time with 1. */
  over(
    duration: Given<number, Public.HookVisit<S, T, K>>,
    hook: (visit: Public.HookVisit<S, T, K>, progress: number) => void,
  ): this;
  /** Waits for a guard, which is tested when the step is reached and then once a tick. */
  until(guard: Guard<Public.HookVisit<S, T, K>>): this;
  /** Runs the body `count` times, which may be `Infinity`. */
  repeat(
    count: Given<number, Public.HookVisit<S, T, K>>,
    body: (steps: Sequence<S, T, K>) => unknown,
  ): this;
  /** Runs the body for as long as the guard holds at its start. */
  while(guard: Guard<Public.HookVisit<S, T, K>>, body: (steps: Sequence<S, T, K>) => unknown): this;
  /** Runs one body or the other. */
  if(
    guard: Guard<Public.HookVisit<S, T, K>>,
    body: (steps: Sequence<S, T, K>) => unknown,
    otherwise?: (steps: Sequence<S, T, K>) => unknown,
  ): this;
  /** Leaves for a state that is drawn by chance, as soon as one is open. */
  go(to: Weighted<Plain<T, Targets<S, T, K> | K> & StateId, Public.HookVisit<S, T, K>>): this;
  /** Jumps to a state anywhere in the tree. If this state outlives that, the sequence goes on. */
  go<Data>(
    to: StateOf<Data>,
    ...data: NoInfer<
      GivenArgs<undefined extends Data ? [data?: Data] : [data: Data], Public.HookVisit<S, T, K>>
    >
  ): this;
  /**
   * Leaves the state as soon as that edge is open. The own state is entered again. A function in
   * place of the payload is called then, and gives it.
   */
  go<To extends StateId>(
    to: TargetArg<To, Targets<S, T, K> | K, T>,
    ...data: NoInfer<GivenArgs<DataArgs<T, To>, Public.HookVisit<S, T, K>>>
  ): this;
}
