import {
  Phase,
  TOLERANCE,
  Visit,
  checkDuration,
  fail,
  quote,
  recordsOf,
  runCallback,
} from '../seam/index.js';
import { planOf, shortestFirst, type Plan, type Rule, type Timer } from './book.js';
import { acceptedTarget, fire, holds } from './judge.js';

declare module '../core/records.js' {
  interface VisitRecords {
    /** How late the timer was that led here. */
    carry?: number;
    /** What the delay functions returned for this visit. One that failed is `Infinity`. */
    drawn?: Map<Rule, number>;
    /** The timers with those delays, and the plan that they were sorted for. */
    schedule?: { readonly plan: Plan; readonly timers: readonly Timer[] };
    /** The rules whose callbacks have run. */
    fired?: Set<Rule>;
  }
}

const ALMOST = 1 - TOLERANCE;

export function drawDelays(visit: Visit): void {
  timersOf(visit);
}

/** Tries the `after` rules that are due, until one changes the state. */
export function runTimers(visit: Visit): void {
  const timers = timersOf(visit);
  const carry = visit.records?.carry ?? 0;
  for (let index = 0; index < timers.length && visit.phase === Phase.Live; index++) {
    const timer = timers[index] as Timer;
    const due = timer.delay * ALMOST;
    // Written out rather than taken from `timeLeft`: V8 boxes a number that a call returns.
    if ((carry < due ? visit.time + carry : visit.time) >= due) runTimer(timer, visit);
  }
}

/** The time until a delay is over. The carry shortens it, unless it would use it up. */
export function timeLeft(visit: Visit, delay: number): number {
  const carry = visit.records?.carry ?? 0;
  return delay - visit.time - (carry < delay * ALMOST ? carry : 0);
}

function runTimer({ rule, delay }: Timer, visit: Visit): void {
  if (rule.action) {
    if (visit.records?.fired?.has(rule) || !holds(rule, visit)) return;
    (recordsOf(visit).fired ??= new Set()).add(rule);
    runCallback(rule.action, visit);
    return;
  }
  const to = acceptedTarget(rule, visit);
  if (!to) return;
  const next = new Visit(visit.machine, to);
  const lateness = -timeLeft(visit, delay);
  if (lateness > 0 && lateness < visit.dt * ALMOST) recordsOf(next).carry = lateness;
  fire(rule, visit, next);
}

function timersOf(visit: Visit): readonly Timer[] {
  const plan = planOf(visit.machine.graph, visit.node);
  if (!plan) return [];
  if (plan.timers) return plan.timers;
  const schedule = visit.records?.schedule;
  return schedule?.plan === plan ? schedule.timers : makeSchedule(plan, visit);
}

function makeSchedule(plan: Plan, visit: Visit): readonly Timer[] {
  const timers = shortestFirst(plan.timed.map((rule) => ({ rule, delay: delayOf(rule, visit) })));
  recordsOf(visit).schedule = { plan, timers };
  return timers;
}

function delayOf(rule: Rule, visit: Visit): number {
  const { delay } = rule;
  if (typeof delay === 'number') return delay;
  const drawn = (recordsOf(visit).drawn ??= new Map<Rule, number>());
  let value = drawn.get(rule);
  try {
    value ??= checkDuration(visit.machine.graph, `a delay in ${quote(visit.state)}`, delay(visit));
  } catch (error) {
    fail(visit.machine, error);
    value = Infinity;
  }
  drawn.set(rule, value);
  return value;
}
