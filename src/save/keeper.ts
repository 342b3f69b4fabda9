import type { Machine, Node, Visit } from '../seam/index.js';
import type { MachineDetails, VisitDetails } from './format.js';
import type { MachinePlan, VisitPlan } from './plan.js';

/** How one extra's state gets into the `details` of a snapshot, and out again. */
interface Keeper<Owner, Saved, Plan> {
  /** `undefined` if there is nothing to write down. */
  capture?(owner: Owner, writer: Writer): Saved | undefined;
  /** Adds to the plan, or throws a `Misfit`. It changes no machine. */
  fit?(saved: Saved, plan: Plan): void;
}

export type MachineKeeper = Keeper<Machine, MachineDetails, MachinePlan>;
/** It is asked only about the visits of a running machine. */
export type VisitKeeper = Keeper<Visit, VisitDetails, VisitPlan>;

/** What a keeper may ask of the capture of one machine. */
export interface Writer {
  /** The option of `save`. */
  readonly rerun: boolean;
  /** How one of the machine's states is written. */
  nameOf(node: Node): string;
}
