// A chart whose names have become states and functions.
import type { Graph, StateId } from '../seam/index.js';
import type { Reader } from './compile.js';

export const DEFAULT = Symbol('Default');
export const REMAIN = Symbol('Remain');
export type ChartTarget = StateId | DistantState | typeof DEFAULT | typeof REMAIN;

/** A state of another machine of the tree. */
interface DistantState {
  /** A chart's own child has its graph only once the chart's states are applied. */
  readonly graph: () => Graph;
  readonly state: StateId;
}

export type ResolvedRule = { readonly label: string | undefined } & (
  | {
      readonly kind: 'when';
      readonly guard: Reader;
      readonly to: ChartTarget;
      readonly otherwise: ChartTarget;
    }
  | {
      readonly kind: 'switch';
      readonly input: Reader;
      readonly cases: ReadonlyMap<string, ChartTarget>;
    }
  | {
      readonly kind: 'after' | 'event';
      readonly delay?: number;
      readonly event?: string;
      readonly guard: Reader | undefined;
      readonly to: ChartTarget;
      readonly reenter: boolean | undefined;
    }
);

export interface ResolvedState {
  readonly color: string | undefined;
  readonly enter: readonly Reader[];
  readonly update: readonly Reader[];
  readonly exit: readonly Reader[];
  readonly rules: readonly ResolvedRule[];
  readonly children: readonly ResolvedChild[];
}

export interface ResolvedMachine {
  readonly initial: StateId | undefined;
  /** `'*'` is among them, if the chart has it. */
  readonly sections: ReadonlyMap<StateId, ResolvedState>;
  /** Every state that the chart names, as a section or otherwise. */
  readonly mentioned: ReadonlySet<StateId>;
}

export interface ResolvedChild extends ResolvedMachine {
  readonly entry: readonly {
    readonly guard: Reader;
    readonly to: StateId;
    readonly label: string;
  }[];
  readonly exits: readonly (readonly [from: StateId, to: StateId])[];
  readonly final: readonly StateId[];
  readonly history: boolean | 'deep';
}
