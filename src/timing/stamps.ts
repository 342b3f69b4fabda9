// Under a clock, things begin between ticks, and must not be given the time that passed before.
import { Slot, type Machine } from '../seam/index.js';

/** The tick that a clock is making, in seconds of real time. */
export interface ClockTick {
  readonly end: number;
  /** The part of it that came after a stamp, and for which the states around a machine were active. */
  shareOf(machine: Machine, since: number | undefined): number;
}

export interface ClockState {
  /** How many clocks run the machine. */
  count: number;
  tick: ClockTick | undefined;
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

/** As much of a tick's `dt` as has passed since a stamp. */
export function timeSince(machine: Machine, since: number, dt: number): number {
  const tick = clockTickOf(machine);
  return tick ? Math.max(Math.min(dt, tick.end - since), 0) : dt;
}
