import type { ContextOf, Plain, Public, StateId, Targets, Types } from '../seam/index.js';

/** How a child with the states `C` runs under the parent's state `K`. */
export interface NestOptions<
  S extends StateId,
  T extends Types,
  K extends S,
  C extends StateId,
  U extends Types,
> {
  /** Picks the child's first state on each entry. `undefined` stands for its initial one. */
  entry?: (visit: Public.HookVisit<S, T, K>) => Plain<U, C> | undefined;
  /** States of the child that send the parent on, and where to. */
  exits?: Partial<Record<C, Plain<T, Targets<S, T, K> | K>>>;
  /** States in which the child counts as `finished`. */
  final?: readonly C[];
  /** Come back to the state that the child was last in, unless that was final or an exit. `'deep'` brings back its children too. */
  history?: boolean | 'deep';
}

/** A definition is spawned with its parent's context, so that has to be what it asks for. */
export type ContextCheck<T, U> = [ContextOf<T>] extends [ContextOf<U>]
  ? unknown
  : { "the parent's context must fit": ContextOf<U> };
