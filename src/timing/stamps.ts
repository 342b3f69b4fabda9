// Under a clock, things begin between ticks, and must not be given the time that passed before.
import { Slot, type Machine } from '../seam/index.js';

/** The tick that a clock is making, in seconds of real time. */
export interface ClockTick {
  readonly end: number;
  readonly dt: number;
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
  const clock = clocks.get(root);
  return clock?.count ? (clock.tick?.end ?? realTime()) : undefined;
}

/** As much of a tick's `dt` as has passed since a stamp. */
export function timeSince({ root }: Machine, since: number, dt: number): number {
  const tick = clocks.get(root)?.tick;
  return tick ? Math.max(Math.min(dt, tick.end - since), 0) : dt;
}

/** The same for the whole of the tick, of which the current visit may have been given only a part. */
export function wholeTimeSince(machine: Machine, since: number): number {
  return timeSince(machine, since, clocks.get(machine.root)?.tick?.dt ?? machine.root.dt);
}
