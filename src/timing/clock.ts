import { visitAbove, watch } from '../nest/internal.js';
import {
  Order,
  Slot,
  attach,
  checkDuration,
  isAsleep,
  isStopped,
  rootOf,
  type Extra,
  type Runnable,
  type StateId,
  type Types,
  type Visit,
} from '../seam/index.js';
import { clocks, realTime, stamp, wholeTimeSince } from './stamps.js';

/** The longest delay that timers take. They fire at once for a longer one. */
const LONGEST_INTERVAL = (2 ** 31 - 1) / 1000;

/** When a visit began or resumed. */
const beginnings = new Slot<Visit, number>();

const clocked: Extra = {
  order: Order.Clock,
  spreads: true,
  changed(machine) {
    if (machine.visit) beginnings.set(machine.visit, stamp(machine));
  },
  beforeTick(machine) {
    trimTick(machine.visit as Visit);
  },
  afterUpdate: trimTick, // Its children have had their own shares.
};

/** Makes `dt` the part of a clock's tick that a visit, and those around it, were there for. */
function trimTick(visit: Visit): void {
  const { root } = visit.machine;
  if (!clocks.get(root)?.tick) return;
  let since = -Infinity;
  for (let level: Visit | undefined = visit; level; level = visitAbove(level.machine))
    since = Math.max(since, beginnings.get(level) ?? since);
  root.dt = wholeTimeSince(root, since);
}

/**
 * For a machine with no game loop: calls `update` with the real seconds that have passed, every
 * `every` seconds (0.02 by default), until the machine stops or the returned function is called.
 * A state or a wait is never given the time that passed before it began.
 */
export function clock<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  { every = 0.02 }: { every?: number } = {},
): () => void {
  // Refused now, as from the timer these errors would have no caller to reach.
  const root = rootOf(machine);
  checkDuration(root.graph, 'the option "every"', every);
  if (isAsleep(root)) root.graph.first();

  const state = clocks.get(root) ?? clocks.set(root, { count: 0, tick: undefined });
  const intervalsPerTick = Math.max(Math.ceil(every / LONGEST_INTERVAL), 1);
  let intervals = 0;
  let last = realTime();
  let isRunning = true;

  function onInterval(): void {
    if (isStopped(root)) cancel();
    if (!isRunning || ++intervals % intervalsPerTick) return;
    const end = realTime();
    const start = last;
    last = end;
    try {
      // A machine that the clock itself starts has been there since the clock began.
      state.tick = { end: start, dt: 0 };
      if (isAsleep(root)) root.start();
      state.tick = { end, dt: end - start };
      root.update(state.tick.dt);
    } finally {
      state.tick = undefined;
    }
  }

  function cancel(): void {
    if (isRunning) state.count--;
    isRunning = false;
    clearInterval(timer);
    stopListening();
    stopWatching();
  }

  const timer = setInterval(onInterval, (every / intervalsPerTick) * 1000);
  const stopListening = root.onChange((to) => {
    if (to === undefined) cancel();
  });
  // Listeners miss the reset of a machine that has not started, and a silent restore.
  const stopWatching = watch(root, () => {
    if (!root.running) cancel();
  });
  state.count++;
  attach(root.graph, clocked);
  return cancel;
}
