import type { StateId } from '../seam/index.js';

/** A value that JSON can hold. */
export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** All that the library knows about a machine, as plain JSON data. */
export interface Snapshot extends SavedMachine {
  /** The version of the format. */
  version: 2;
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
  /** Only in version 1, which held a numeric state as its number: those numbers by name. */
  names?: Record<string, number>;
}

/** What few machines have. It is `null` if all of it would be left out. */
export interface MachineDetails {
  /** The paused visits, bottom first. */
  stack?: SavedVisit[];
  /** Children whose state is not active: their history, weights and cooldowns. */
  dormant?: SavedDormant[];
  cooldowns?: { state: StateId; left: number }[];
  buffered?: { event: string | number; payload?: Json; duration: number; age: number }[];
  /** One per call of `strategies`. */
  contests?: {
    rest: number;
    standings: { state: StateId; score: number; weight: number; baseline: number | null }[];
  }[];
  /** States in here that only `go` or `start` has named, which a new machine cannot know yet. */
  undeclared?: StateId[];
  /** Those of them that a reload has taken out of the chart. */
  retired?: StateId[];
}

export interface SavedDormant {
  /** The parent's. */
  state: StateId;
  regionMarks?: string[];
  /** One per region, or `null` where there is nothing to keep. */
  children?: (SavedMachine | null)[];
  /** Only in version 1, which has an entry per child. */
  region?: number;
  machine?: SavedMachine;
}

/** One stay in one state, in a snapshot. */
export interface SavedVisit {
  state: StateId;
  from: StateId | null;
  time: number;
  /** One per region, or `null` for one that is still to be started. Empty once the visit has ended. */
  children: (SavedMachine | null)[];
  /** A mark tells a later description what an item was. Each list of them has one per item. */
  regionMarks?: string[];
  details: VisitDetails | null;
  data?: Json;
}

/** What few visits have. It is `null` if all of it would be left out. */
export interface VisitDetails {
  /** Hooks that had yet to run, and that a restore runs. */
  owed?: ('enter' | 'resume')[];
  /** The positions of the enter hooks that had not finished, and how many there were in all. */
  unfinished?: number[];
  hookCount?: number;
  taskMarks?: string[];
  /** Which of the tasks had ended. */
  ended?: boolean[];
  timerMarks?: string[];
  /** What the timers' delay functions returned. */
  delays?: (number | 'never' | null)[];
  /** Which of the timers have fired and left the state standing. */
  fired?: boolean[];
  sequenceMarks?: string[];
  /** Where the sequences are, or `null` for one that has yet to begin. */
  sequences?: (SavedSequence | null)[];
  /** How late the timer was that led here. */
  carry?: number;
  /** Changes that are still to be made. `own` ones came from the visit's own `go`. */
  waiting?: SavedChange[];
  /** For a visit that a jump passes through: the way on from it. */
  route?: SavedLeg[];
  /** Whether deep history has yet to bring back the children that are still to be started. */
  recalling?: boolean;
  /** For a state that has left its chart: whether the visit is to be sent on. */
  stranded?: boolean;
  /** For the last visit of a child without history: it had data, which was left out. */
  lacksData?: boolean;
}

/** A visit that is yet to begin. */
export interface SavedPlan {
  state: StateId;
  data?: Json;
  carry?: number;
  /** As in a machine's details, since the state may be another machine's. */
  undeclared?: boolean;
}

export interface SavedChange extends SavedPlan {
  own: boolean;
  /** For one that has yet to be judged. Without it, only a change to the same state enters again. */
  reenter?: boolean;
  /** For a jump: how many levels above the visit's own machine the state is. */
  up?: number;
  route?: SavedLeg[];
}

/** One level of a jump's way down. */
export interface SavedLeg extends SavedPlan {
  region: number;
  regionMarks?: string[];
  /** Only in version 1, as for a machine. */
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
