import { Slot, type Visit } from '../seam/index.js';

/** A duration is over within this share of its length, so thirty ticks of `1 / 60` reach 0.5. */
export const TOLERANCE = 1e-9;
export const ALMOST = 1 - TOLERANCE;

/** How late the timer was that led to a visit. */
export const carries = /* @__PURE__ */ new Slot<Visit, number>();

/** The time until a visit has lasted for `delay`. Its carry counts, unless that would use it up. */
export function timeLeft(visit: Visit, delay: number): number {
  const carry = carries.get(visit) ?? 0;
  return delay - visit.time - (carry < delay * ALMOST ? carry : 0);
}

/** What a change that was due at `delay` hands on to the next visit: less than a tick, or nothing. */
export function latenessOf(visit: Visit, delay: number): number | undefined {
  const lateness = -timeLeft(visit, delay);
  return lateness > 0 && lateness < visit.dt * ALMOST ? lateness : undefined;
}
