// The two clocks beside a visit's own, and how time passes on all three without a tick.
import { childrenOf, visitAbove } from '../nest/internal.js';
import {
  Order,
  Slot,
  attach,
  departuresOf,
  holdOf,
  type Extra,
  type Machine,
  type Visit,
} from '../seam/index.js';
import { isPaused } from '../stack/internal.js';
import { isNothing, paces, type Clock } from '../targets/internal.js';

/** A timer with the clock that it is on. */
export interface Countdown {
  readonly clock: Clock;
  duration: number;
  since: number;
  due: number;
}

/** How many timers an age moves in a tick, on average. It bounds the cost of a crowd of them. */
const TIMERS_PER_TICK = 32;

/**
 * A clock that keeps setting itself back to 0, and its timers with it. So rounding errors do not
 * grow with a machine's age, and a snapshot holds exactly what is left.
 */
class Age {
  elapsed = 0;
  readonly timers = new Map<unknown, Countdown>();
  private ticks = 0;

  add(time: number): void {
    this.elapsed += time;
    if (++this.ticks * TIMERS_PER_TICK < this.timers.size) return;
    for (const [key, timer] of this.timers) {
      backdate(timer, this.elapsed);
      if (!isNothing(-timer.due, timer.duration)) this.timers.delete(key);
    }
    this.elapsed = this.ticks = 0;
  }
}

/** How long a machine has been active. It stands still during an async exit, and has its cooldowns. */
export const machineAges = /* @__PURE__ */ new Slot<Machine, Age>();
/** On a root: how long its tree has run, async exits too. */
export const treeAges = /* @__PURE__ */ new Slot<Machine, Age>();
/** How long a departure's waits have had. */
export const exitClocks = /* @__PURE__ */ new Slot<Visit, { elapsed: number }>();
/** The time that has passed for a visit since its last tick. */
const unticked = /* @__PURE__ */ new Slot<Visit, number>();

export const ageing: Extra = {
  order: Order.Ages,
  beforeTick(machine) {
    if (!holdOf(machine)) machineAges.get(machine)?.add(machine.root.dt);
    treeAges.get(machine)?.add(machine.dt);
  },
  heldTick(root, dt) {
    treeAges.get(root)?.add(dt);
  },
};

/** Puts that time into the visit's next `dt`, so that its time stays the sum of those. */
const bridging: Extra = {
  order: Order.Gaps,
  beforeTick({ visit }) {
    (visit as Visit).gap = unticked.get(visit as Visit) ?? 0;
    unticked.set(visit as Visit, undefined);
  },
};

/** Begins a timer on a clock. `lag` is the time that the clock has yet to get. */
export function countDown(clock: Clock, duration: number, lag = 0): Countdown {
  const since = clock.elapsed + lag;
  return { clock, duration, since, due: since + duration };
}

/** The same on one of a machine's ages, in place of an earlier one with this key. */
export function countDownOn(
  ages: Slot<Machine, Age>,
  machine: Machine,
  key: unknown,
  duration: number,
): Countdown {
  const age = ages.get(machine) ?? ages.set(machine, new Age());
  const timer = countDown(age, duration, paces.get(machine.root)?.lagOf(visitAbove(machine)));
  age.timers.set(key, timer);
  attach(machine.graph, ageing);
  return timer;
}

export function backdate(timer: Countdown, time: number): void {
  timer.since -= time;
  timer.due -= time;
}

export function timeSpent({ clock, since }: Countdown): number {
  return Math.max(clock.elapsed - since, 0);
}

/** Adds time to a tree's clocks, and runs nothing. A visit gets no more than `mostFor` says. */
export function passTime(root: Machine, time: number, mostFor?: (visit: Visit) => number): void {
  const passIn = (machine: Machine, outer: number): void => {
    const { visit, graph } = machine;
    if (!visit || isPaused(visit)) return;
    const share = Math.min(outer, mostFor?.(visit) ?? outer);
    machineAges.get(machine)?.add(outer);
    visit.elapsed += share;
    unticked.set(visit, (unticked.get(visit) ?? 0) + share);
    attach(graph, bridging);
    for (const child of childrenOf(visit)) passIn(child, share);
  };
  if (root.running) treeAges.get(root)?.add(time);
  if (holdOf(root)) passInExits(root, time);
  else passIn(root, time);
}

export function passInExits(root: Machine, time: number): void {
  for (const departure of departuresOf(root)) {
    const clock = exitClocks.get(departure);
    if (clock) clock.elapsed += time;
  }
}
