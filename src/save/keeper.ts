import type { Machine, Node, Visit } from '../seam/index.js';
import type { Check } from './checks.js';
import type { MachineDetails, SavedMachine, SavedVisit, VisitDetails } from './format.js';

/** How one extra's state gets into a snapshot and out again. */
export interface Keeper {
  readonly machine?: Details<Machine, MachineDetails>;
  readonly visit?: Details<Visit, VisitDetails>;
  /** Whether the extra's set-up names this state, so that any machine of the description knows it. */
  readonly declares?: (node: Node) => unknown;
}

/** An extra's members of a machine's or a visit's `details`. */
export interface Details<Owner, Saved> {
  /** `undefined` if there is nothing to write down. */
  capture(owner: Owner, writer: Writer): Partial<Saved> | undefined;
  readonly checks: { readonly [Key in keyof Saved]?: Check };
  /** It runs nothing of the user's. */
  rebuild(owner: Owner, saved: Saved, reader: Reader): void;
}

/** Where a capture is, and how it writes down what is nested there. */
export interface Writer {
  /** The machine's visits that are saved as active, bottom first. */
  readonly visits: readonly Visit[];
  /** Whether deep history may bring the machine's children back. */
  readonly isDeep: boolean;
  /** The option `names`. */
  readonly hasNames: boolean;
  readonly visit: (visit: Visit, writer: Writer) => SavedVisit;
  readonly machine: (
    machine: Machine,
    isRunning: boolean,
    history: boolean | 'deep',
    hasNames: boolean,
  ) => SavedMachine;
}

/** What a saved visit is to its machine. The last one of a stopped machine has `ended`. */
export type Standing = 'active' | 'on-stack' | 'inside-paused' | 'ended';

/** How a rebuild puts in what is nested. */
export interface Reader {
  visit(machine: Machine, saved: SavedVisit, standing: Standing): Visit;
  machine(machine: Machine, saved: SavedMachine, isPaused: boolean): void;
}
