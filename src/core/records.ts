// What few objects need is kept apart, so that the others stay small and of one shape. Extras add
// their own members by augmentation, so the core never learns their names.
import type { StateId } from './type-helpers.js';

export type Listener = (to: StateId | undefined, from: StateId | undefined) => void;

export interface MachineRecords {
  listeners?: readonly Listener[];
}

export interface VisitRecords {
  controller?: AbortController;
  /** How many of the visit's async hooks are running. */
  scripts?: number;
}

/* eslint-disable @typescript-eslint/no-empty-object-type -- Only extras fill these in. */
export interface GraphRecords {}
export interface NodeRecords {}

/** An object's records, made on first use. */
export function recordsOf<Records extends object>(owner: { records?: Records }): Records {
  return (owner.records ??= {} as Records);
}
