import type { Describable, Public, Runnable, StateId, Types } from '../seam/index.js';

/** The options of `delegate`. */
export interface DelegateOptions {
  /** Also reach the paused states of the stack, bottom first, as drawing should. */
  paused?: boolean;
}

/** A moment of your own. Its hooks get the visit, and then `Args`. */
export interface Delegate<Args extends unknown[] = []> {
  /** Runs the hooks of the current state, then its children's. It is never queued and adds no time. */
  <S extends StateId, T extends Types>(machine: Runnable<S, T>, ...args: Args): void;
  /** The name that messages and `bind` use. */
  readonly name: string;
  /** Adds a hook, which must not be async, to the states that the core's `on` would. */
  on<S extends StateId, T extends Types, K extends S = S, Except extends S = never>(
    fsm: Describable<S, T>,
    state: Public.States<K, Except>,
    hook: NoInfer<
      (visit: Public.HookVisit<S, T, Public.Selected<K, Except>>, ...args: Args) => void
    >,
  ): this;
  /** Takes off the last copy of this hook, or all of the state's. */
  off<S extends StateId, T extends Types, K extends S = S, Except extends S = never>(
    fsm: Describable<S, T>,
    state: Public.States<K, Except>,
    hook?: NoInfer<
      (visit: Public.HookVisit<S, T, Public.Selected<K, Except>>, ...args: Args) => void
    >,
  ): this;
}
