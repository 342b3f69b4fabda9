// Under a clock, things begin between ticks, and must not be given the time that passed before.
import { Slot, type Machine, type Visit } from '../seam/index.js';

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

/** As much of a tick's `dt` as has passed since a stamp, for something that belongs to a visit. */
export function timeSince(visit: Visit, since: number, dt: number): number {
  const tick = clockTickOf(visit.machine);
  return tick ? Math.min(dt, tick.shareOf(visit, since)) : dt;
}
