import type { StateId } from '../seam/index.js';

/** A value that JSON can hold. */
export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** All that the library knows about a machine, as plain JSON data. */
export interface Snapshot extends SavedMachine {
  /** The version of the format. */
  version: 1;
  /** Of the latest tick. */
  dt: number;
  /** What it last began with. Only a root ever begins again with the same data. */
  originData?: Json;
}

export interface SavedMachine {
  status: 'new' | 'running' | 'stopped';
  /** Where it last began. */
  origin: StateId | null;
  /** The current visit, or after a stop the last one. */
  visit: SavedVisit | null;
  details: MachineDetails | null;
  /** From the option `names`: the numeric states by name. */
  names?: Record<string, number>;
}

/** What few machines have. It is `null` if all of it would be empty. */
export interface MachineDetails {
  /** The paused visits, bottom first. */
  stack: SavedVisit[];
  /** Children whose state is not active: their history, weights and cooldowns. */
  dormant: { state: StateId; region: number; machine: SavedMachine }[];
  cooldowns: { state: StateId; left: number }[];
  buffered: { event: string | number; payload?: Json; duration: number; age: number }[];
  /** One per call of `strategies`. */
  contests: {
    rest: number;
    standings: { state: StateId; score: number; weight: number; baseline: number | null }[];
  }[];
  /** States in here that only `go` or `start` has named, which a new machine cannot know yet. */
  undeclared: StateId[];
  /** Those of them that a reload has taken out of the chart. */
  retired?: StateId[];
}

/** One stay in one state, in a snapshot. */
export interface SavedVisit {
  state: StateId;
  from: StateId | null;
  time: number;
  /** One per region, or `null` for one that is still to be started. Empty once the visit has ended. */
  children: (SavedMachine | null)[];
  details: VisitDetails | null;
  data?: Json;
}

/** What few visits have. It is `null` if all of it would be empty. */
export interface VisitDetails {
  /** Hooks that had yet to run, or to finish, and that a restore runs. */
  owed: ('enter' | 'resume')[];
  /** How late the timer was that led here. */
  carry: number;
  /** What the state's delay functions returned, in the order declared. */
  delays: (number | 'never' | null)[];
  /** Which of the state's `after` callbacks have run, in the order declared. */
  fired: boolean[];
  /** Changes that are still to be made. `own` ones came from the visit's own `go`. */
  waiting: SavedChange[];
  /** With `owed`: the positions of the enter hooks that had not finished. Without it, all run. */
  unfinished?: number[];
  /** For a visit that a jump passes through: the way on from it. */
  route?: SavedLeg[];
  /** Whether deep history has yet to bring back the children that are still to be started. */
  recalling?: boolean;
  /** For a state that has left its chart: whether the visit is to be sent on. */
  stranded?: boolean;
  /** Where the state's sequences are, in the order declared. */
  sequences?: SavedSequence[];
}

/** A visit that is yet to begin. */
export interface SavedPlan {
  state: StateId;
  data?: Json;
  carry?: number;
}

export interface SavedChange extends SavedPlan {
  own: boolean;
  /** For a jump: how many levels above the visit's own machine the state is. */
  up?: number;
  route?: SavedLeg[];
}

/** One level of a jump's way down. */
export interface SavedLeg extends SavedPlan {
  region: number;
  /** As for a machine, since the child that it leads into may not be in the snapshot. */
  names?: Record<string, number>;
}

export interface SavedSequence {
  /** The kinds of its steps and how they nest. */
  shape: string;
  /** The step that it is at. */
  step: number;
  /** The time in the visit at which that step began. */
  since: number;
  /** How long the step takes, or `null` if it is not waiting for time. */
  duration: number | null;
  /** Whether the step has had to wait. */
  waiting: boolean;
  /** The rounds that each `repeat` around it has left, outermost first. `null` is endless. */
  rounds: (number | null)[];
}
