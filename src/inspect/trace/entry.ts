import type { CauseKind, StateId } from '../../seam/index.js';

/** One line of a trace. */
export interface TraceEntry {
  /** Counts from 0, and goes on counting as old entries are dropped. */
  readonly index: number;
  /** The tree's time since the trace began. */
  readonly time: number;
  /** A change, a refused request, an event that no rule took, or a kept one that a callback took. */
  readonly kind: 'change' | 'refused' | 'unhandled' | 'handled';
  /** The states that the machine concerned is nested in, below the one being traced. */
  readonly path: readonly StateId[];
  /** `undefined` at a start. */
  readonly from: StateId | undefined;
  /** `undefined` at a stop, and where nothing was asked for by name. */
  readonly to: StateId | undefined;
  /** What made the change, or asked for it. */
  readonly cause: CauseKind;
  /** The label of the rule, or a task's `done` or `failed`. */
  readonly label: string | undefined;
  /** The event's name. */
  readonly event: string | number | undefined;
  /** Why it was refused or not taken, how long its event was kept, a task's error, or what chose a start. */
  readonly reason: string | undefined;
}

/** An entry before a log has numbered and timed it. */
export type Happening = Omit<TraceEntry, 'index' | 'time'>;
