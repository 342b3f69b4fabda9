import {
  Slot,
  ask,
  checkDuration,
  fail,
  isLive,
  passes,
  quote,
  request,
  runCallback,
  type Visit,
} from '../seam/index.js';
import { isPaused } from '../stack/internal.js';
import { ALMOST, carries, isComputed, latenessOf, travel } from '../targets/internal.js';
import { senders } from './events.js';
import { judge } from './judge.js';
import { planOf, shortestFirst, type Plan, type Rule, type Timer } from './plan.js';

/** What the delay functions returned for a visit. One that failed is `Infinity`. */
export const drawnDelays = /* @__PURE__ */ new Slot<Visit, Map<Rule, number>>();
/** Those of the rules that act once per visit that have done so. */
export const firedRules = /* @__PURE__ */ new Slot<Visit, Set<Rule>>();
/** The timers with the drawn delays, and the plan that they were sorted for. */
const schedules = /* @__PURE__ */ new Slot<Visit, { plan: Plan; timers: readonly Timer[] }>();

/** Whether the visit outlives the rule, which would then be due again on every tick. */
export function actsOnce({ to }: Rule): boolean {
  return !to || (isComputed(to) && !!to.traits.mayStay);
}

export function drawDelays(visit: Visit): void {
  timersOf(visit);
}

/** For a visit that begins with time on it: the callbacks that were due by then count as run. */
export function skipDueCallbacks(visit: Visit): void {
  for (const { rule, delay } of timersOf(visit))
    if (rule.callback && visit.time >= delay * ALMOST) markFired(rule, visit);
}

/** Tries the `after` rules that are due, from the `first` on, until one changes the state. */
function runTimersFrom(visit: Visit, first: number): void {
  const timers = timersOf(visit);
  const carry = carries.get(visit) ?? 0;
  for (let index = first; index < timers.length && isLive(visit); index++) {
    const timer = timers[index] as Timer;
    const due = timer.delay * ALMOST;
    // Written out rather than taken from `timeLeft`: V8 boxes a number that a call returns.
    if ((carry < due ? visit.time + carry : visit.time) < due || !runTimer(timer, visit)) continue;
    // In a shorter tick, what the timer set off would have come before the next one.
    if (isLive(visit)) request(visit.machine, runTimersIfCurrent, visit, index + 1);
    return;
  }
}

export function runTimers(visit: Visit): void {
  runTimersFrom(visit, 0);
}

function runTimersIfCurrent(visit: Visit, first: number): void {
  if (!isPaused(visit)) runTimersFrom(visit, first);
}

/** Says whether it changed a state or sent an event. */
function runTimer({ rule, delay }: Timer, visit: Visit): boolean {
  if (firedRules.get(visit)?.has(rule)) return false;
  if (rule.callback) {
    if (!passes(rule.guard, visit)) return false;
    markFired(rule, visit);
    senders.set(visit, undefined);
    runCallback(rule.callback, visit);
    return !!senders.get(visit);
  }
  const verdict = judge(rule, visit);
  const isOpen = typeof verdict !== 'string';
  if (actsOnce(rule) && (isOpen || verdict === 'current')) markFired(rule, visit);
  if (isOpen) travel(verdict, visit, rule, undefined, latenessOf(visit, delay), true);
  return isOpen;
}

function markFired(rule: Rule, visit: Visit): void {
  const fired = firedRules.get(visit) ?? firedRules.set(visit, new Set<Rule>());
  const { timed } = planOf(visit.machine.graph, visit.node);
  if (fired.add(rule).size > timed.length) forgetOthers(fired, timed);
}

/** A long visit may outlive any number of rules, which `clear()` and reloads replace. */
function forgetOthers(marks: Set<Rule> | Map<Rule, number>, current: readonly Rule[]): void {
  const kept = new Set(current);
  for (const rule of marks.keys()) if (!kept.has(rule)) marks.delete(rule);
}

function timersOf(visit: Visit): readonly Timer[] {
  const plan = planOf(visit.machine.graph, visit.node);
  if (plan.timers !== undefined) return plan.timers;
  const schedule = schedules.get(visit);
  return schedule?.plan === plan ? schedule.timers : makeSchedule(plan, visit);
}

function makeSchedule(plan: Plan, visit: Visit): readonly Timer[] {
  const timers = shortestFirst(plan.timed.map((rule) => ({ rule, delay: delayOf(rule, visit) })));
  const drawn = drawnDelays.get(visit);
  if (drawn && drawn.size > timers.length) forgetOthers(drawn, plan.timed);
  return schedules.set(visit, { plan, timers }).timers;
}

function delayOf(rule: Rule, visit: Visit): number {
  const { delay } = rule;
  if (typeof delay === 'number') return delay;
  const drawn = drawnDelays.get(visit) ?? drawnDelays.set(visit, new Map<Rule, number>());
  let value = drawn.get(rule);
  try {
    value ??= checkDuration(
      visit.machine.graph,
      `a delay in ${quote(visit.node.name)}`,
      ask(delay, visit),
    );
  } catch (error) {
    fail(visit.machine, error);
    value = Infinity;
  }
  drawn.set(rule, value);
  return value;
}
