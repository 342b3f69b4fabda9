// A snapshot that has been fitted to today's description. Rebuilding it cannot fail.
import type { Region } from '../nest/internal.js';
import type { Hook, Machine, StateId, Visit } from '../seam/index.js';
import type { Json, SavedMachine } from './format.js';
import type { Level, Place } from './level.js';

export interface MachinePlan {
  readonly level: Level;
  status: SavedMachine['status'];
  origin: StateId | undefined;
  originData: Json | undefined;
  /** Bottom first. A stopped machine has at most its last one. */
  visits: VisitPlan[];
  readonly dormant: { region: Region; plan: MachinePlan }[];
  /** Each puts back one extra's state, and runs nothing of the user's. */
  readonly parts: ((machine: Machine) => void)[];
}

export interface VisitPlan {
  readonly place: Place;
  readonly from: StateId | undefined;
  readonly data: Json | undefined;
  time: number;
  /** One per region, with a gap for a child that is to be started. */
  children: (MachinePlan | undefined)[];
  readonly parts: ((visit: Visit) => void)[];
  /** Whether all of its enter hooks, or its resume hooks, are still to run. */
  enters: boolean;
  resumes: boolean;
  /** The enter hooks and tasks that run again, or for the first time. */
  readonly hooks: Hook[];
  /** Whether the state has a region or a sequence that is to begin. */
  hasNews: boolean;
}
