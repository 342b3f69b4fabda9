// The public face of targets that are not plain states. Their members exist only for the compiler.
import type { StateId } from '../seam/index.js';

declare const only: unique symbol;

/** What `weighted` returns: a target that is drawn from the states `To`, by weights that get a `V`. */
export interface Weighted<To extends StateId, V> {
  readonly [only]: { readonly among: To; readonly weigh: (visit: V) => void };
}

/**
 * What `stateOf` returns: a state anywhere in a tree, which takes a payload of the type `Data`.
 * `Declared` is the same type, and tells a state without data from one whose data is optional.
 */
export interface StateOf<Data, Declared = unknown> {
  readonly [only]: { readonly takes: (data: Data) => void; readonly declares: Declared };
}
