import {
  Slot,
  ask,
  checkDuration,
  fail,
  isLive,
  passes,
  quote,
  request,
  runHook,
  type Agenda,
  type Visit,
} from '../seam/index.js';
import { isPaused } from '../stack/internal.js';
import { carries, isComputed, isDue, latenessOf, timeLeft } from '../targets/internal.js';
import { follow, judge } from './judge.js';
import { planOf, shortestFirst, type Plan, type Rule, type RuleTimer } from './plan.js';

/** What the delay functions returned for a visit. One that failed is `Infinity`. */
export const drawnDelays = /* @__PURE__ */ new Slot<Visit, Map<Rule, number>>();
/** Those of the rules that act once per visit that have done so. */
export const firedRules = /* @__PURE__ */ new Slot<Visit, Set<Rule>>();
/** Set on a visit by its `send`, so that a timer can tell that its callback has sent an event. */
export const senders = /* @__PURE__ */ new Slot<Visit, true>();
/** Most visits have none, and go by their plan. */
const schedules = /* @__PURE__ */ new Slot<Visit, Schedule>();

interface Schedule {
  readonly plan: Plan;
  readonly timers: readonly RuleTimer[];
  /** Those before this one have fired. */
  first: number;
  /** Those whose `data` has thrown. Like a timer that its guard holds back, they are no deadline. */
  failed?: Set<Rule>;
}

/** Whether the visit outlives the rule, which would then be due again on every tick. */
export function actsOnce({ to }: Rule): boolean {
  return !to || (isComputed(to) && !!to.traits.mayStay);
}

export function drawDelays(visit: Visit): void {
  if (!planOf(visit.machine.graph, visit.node).timers) scheduleOf(visit);
}

/** For a visit that begins with time on it: the callbacks that were due by then count as run. */
export function skipDueCallbacks(visit: Visit): void {
  for (const timer of scheduleOf(visit).timers)
    if (timer.rule.callback && isDue(visit, timer)) markFired(timer.rule, visit);
}

/** Tries the `after` rules that are due, from the `first` on, until one changes the state. */
function runTimersFrom(visit: Visit, first: number): void {
  const timers = planOf(visit.machine.graph, visit.node).timers ?? scheduleOf(visit).timers;
  const carry = carries.get(visit) ?? 0;
  for (let index = first; index < timers.length && isLive(visit); index++) {
    const timer = timers[index] as RuleTimer;
    if (!isDue(visit, timer, carry)) {
      if (carry === 0) return; // With a head start, a longer one may be due all the same.
    } else if (runTimer(timer, visit)) {
      // In a shorter tick, what the timer set off would have come before the next one.
      if (isLive(visit)) request(visit.machine, runTimersIfCurrent, visit, index + 1);
      return;
    }
  }
}

export function runTimers(visit: Visit): void {
  runTimersFrom(visit, schedules.get(visit) === undefined ? 0 : scheduleOf(visit).first);
}

function runTimersIfCurrent(visit: Visit, first: number): void {
  if (!isPaused(visit)) runTimersFrom(visit, first);
}

/** Says whether it changed a state or sent an event. */
function runTimer(timer: RuleTimer, visit: Visit): boolean {
  const { rule } = timer;
  if (firedRules.get(visit)?.has(rule)) return false;
  if (rule.callback) {
    if (!passes(rule.guard, visit)) return false;
    markFired(rule, visit);
    senders.set(visit, undefined);
    runHook('callback', rule.callback, visit);
    return !!senders.get(visit);
  }
  const verdict = judge(rule, visit);
  if (actsOnce(rule) && (typeof verdict !== 'string' || verdict === 'current'))
    markFired(rule, visit);
  if (typeof verdict === 'string') return false;
  if (follow(rule, verdict, visit, undefined, latenessOf(visit, timer))) return true;
  firedRules.get(visit)?.delete(rule);
  const schedule = scheduleOf(visit);
  schedule.first = 0;
  (schedule.failed ??= new Set()).add(rule);
  return false;
}

function markFired(rule: Rule, visit: Visit): void {
  const fired = firedRules.get(visit) ?? firedRules.set(visit, new Set<Rule>());
  const schedule = scheduleOf(visit);
  const { plan, timers } = schedule;
  if (fired.add(rule).size > timers.length) forgetOthers(fired, plan.timed);
  while (fired.has(timers[schedule.first]?.rule as Rule)) schedule.first++;
}

export function planTimers(visit: Visit, agenda: Agenda): void {
  const plan = planOf(visit.machine.graph, visit.node);
  const isDrawn = (rule: Rule): unknown =>
    typeof rule.delay === 'number' || drawnDelays.get(visit)?.has(rule);
  if (!plan.timers && schedules.get(visit)?.plan !== plan && !plan.timed.every(isDrawn)) {
    agenda.add(0); // The next tick draws the delays.
    return;
  }
  const { timers, first, failed } = scheduleOf(visit);
  const carry = carries.get(visit) ?? 0;
  for (let index = first; index < timers.length; index++) {
    const timer = timers[index] as RuleTimer;
    if (firedRules.get(visit)?.has(timer.rule)) continue;
    if (!isDue(visit, timer, carry)) {
      agenda.add(timeLeft(visit, timer, carry));
      if (carry === 0) return;
    } else if (!failed?.has(timer.rule) && wouldFire(timer.rule, visit)) agenda.add(0);
    else agenda.needsTicks = true;
  }
}

function wouldFire(rule: Rule, visit: Visit): boolean {
  if (rule.callback) return passes(rule.guard, visit);
  const verdict = judge(rule, visit, undefined, true);
  // A jump to a state that is active already is used up by that.
  return typeof verdict !== 'string' || (verdict === 'current' && actsOnce(rule));
}

/** A long visit may outlive any number of rules, which `clear()` and reloads replace. */
function forgetOthers(marks: Set<Rule> | Map<Rule, number>, current: readonly Rule[]): void {
  const kept = new Set(current);
  for (const rule of marks.keys()) if (!kept.has(rule)) marks.delete(rule);
}

function scheduleOf(visit: Visit): Schedule {
  const plan = planOf(visit.machine.graph, visit.node);
  const schedule = schedules.get(visit);
  return schedule?.plan === plan ? schedule : makeSchedule(plan, visit);
}

function makeSchedule(plan: Plan, visit: Visit): Schedule {
  const timers = plan.timers ?? shortestFirst(plan.timed, (rule) => delayOf(rule, visit));
  const drawn = drawnDelays.get(visit);
  if (drawn && drawn.size > timers.length) forgetOthers(drawn, plan.timed);
  return schedules.set<Schedule>(visit, { plan, timers, first: 0 });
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
