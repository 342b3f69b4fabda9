// Timers, which are points on a clock, and the head start that a late one hands on.
import { Slot, type Machine, type Visit } from '../seam/index.js';

/** It only goes up. A visit is one. */
export interface Clock {
  readonly elapsed: number;
}

export interface Timer {
  /** The clock's reading at its end. */
  readonly due: number;
  readonly duration: number;
}

/** What the other extras must know of `realtime`, under which time stands still within a step. */
export interface Pace {
  /** The real time that a visit's clock, or else the root's, has yet to get. */
  lagOf(visit?: Visit): number;
  /** Inside a step: has the next deadline looked for at its end. */
  markStale(): void;
}

/** A timer is due within this share of its end, so that thirty ticks of `1 / 60` reach 0.5. */
const TOLERANCE = 1e-9;
/** Rounding errors grow with a clock, but no timer ends earlier than by this share of its length. */
export const WIDEST_TOLERANCE = 1e-4;

/** How late the timer was that led to a visit: the head start of its own. */
export const carries = /* @__PURE__ */ new Slot<Visit, number>();
/** On a root, while `realtime` runs it. */
export const paces = /* @__PURE__ */ new Slot<Machine, Pace>();
/** Set on a root during a tick of `fastForward`, which tries the `when` rules apart from its ticks. */
export const leaping = /* @__PURE__ */ new Slot<Machine, true>();

/** A head start counts, unless it would use the timer up. */
export function isDue(clock: Clock, { due, duration }: Timer, headStart = 0): boolean {
  if (clock.elapsed + headStart < due - duration * WIDEST_TOLERANCE) return false; // Most ticks.
  const earliest = due - Math.min(Math.max(due, duration) * TOLERANCE, duration * WIDEST_TOLERANCE);
  return clock.elapsed + (headStart < earliest ? headStart : 0) >= earliest;
}

/** Negative once the timer is overdue. */
export function timeLeft(clock: Clock, { due }: Timer, headStart = 0): number {
  return due - clock.elapsed - (isNothing(due - headStart, due) ? 0 : headStart);
}

/** Whether what is left of a duration is no more than a rounding error. */
export function isNothing(left: number, duration: number): boolean {
  return left <= duration * TOLERANCE;
}

/** A timer that counts from its clock's beginning. */
export function timerOf(duration: number): Timer {
  return { due: duration, duration };
}

/** What a change that was due hands on to the next visit: less than its tick, or nothing. */
export function latenessOf(visit: Visit, timer: Timer): number | undefined {
  const { dt } = visit.machine.root;
  const lateness = -timeLeft(visit, timer, carries.get(visit));
  return lateness > 0 && !isNothing(dt - lateness, dt) ? lateness : undefined;
}
