// How much of a tick counts on real time, where things begin, and are given time, between ticks.
import { Slot, holdOf, type Machine, type Visit } from '../seam/index.js';

/** The tick that a clock is making, in seconds of real time. */
export interface ClockTick {
  /** The time after a stamp that a visit has been active for, and that no earlier tick has counted. */
  shareOf(visit: Visit | undefined, since: number | undefined): number;
}

export interface ClockState {
  /** How many clocks run the machine. */
  count: number;
  tick: ClockTick | undefined;
  /** The real time up to which its ticks have counted. */
  last: number;
}

/** On a root that has, or has had, a clock. */
export const clocks = /* @__PURE__ */ new Slot<Machine, ClockState>();

/** The longest delay that timers take, in seconds. They fire at once for a longer one. */
export const LONGEST_DELAY = 2_147_483;

export function realTime(): number {
  return performance.now() / 1000;
}

/** The real time at which something begins now, or `undefined` if no clock runs its tree. */
export function stamp({ root }: Machine): number | undefined {
  return clocks.get(root)?.count ? realTime() : undefined;
}

/** The tick that is under way, if it is a clock's. */
export function clockTickOf({ root }: Machine): ClockTick | undefined {
  return clocks.get(root)?.tick;
}

/** What the other extras must know of `realtime`, which gives time as it passes, and not by ticks. */
export interface Pace {
  /** Whether a call of `realtime` is in force. */
  readonly isActive: boolean;
  /** Whether the tick under way is its own, all of whose time has been given already. */
  readonly isTicking: boolean;
  /** The part of the latest tick that had not been given. */
  fresh: number;
  tick(): void;
  /** Gives the time up to now, and has the next deadline looked for once `action` has moved it. */
  around(action: () => void): void;
}

/** On a root that is, or has been, run by `realtime`. */
export const paces = /* @__PURE__ */ new Slot<Machine, Pace>();

/**
 * As much of a tick's `dt` as counts for a wait, a cooldown or a buffered event. It began at `since`,
 * and stands still whenever the visit `within` does.
 */
export function timeFor(
  machine: Machine,
  within: Visit | undefined,
  since: number | undefined,
  dt: number,
): number {
  const tick = clockTickOf(machine);
  if (tick) return tick.shareOf(within, since);
  const pace = paces.get(machine.root);
  if (!pace) return dt;
  if (pace.isTicking) return 0;
  return holdOf(machine) ? dt : pace.fresh;
}
