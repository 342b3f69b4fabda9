import { watch } from '../nest/internal.js';
import {
  attach,
  checkDuration,
  isAsleep,
  isStopped,
  rootOf,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';
import { Tick, sharing } from './clock-tick.js';
import { LONGEST_DELAY, clocks, paces, realTime } from './stamps.js';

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
  if (isAsleep(root)) root.graph.initialNode();

  const shared = clocks.get(root);
  const state = shared?.count
    ? shared
    : clocks.set(root, { count: 0, tick: undefined, last: realTime() });
  const intervalsPerTick = Math.max(Math.ceil(every / LONGEST_DELAY), 1);
  let intervals = 0;
  let isRunning = true;

  function onInterval(): void {
    if (isStopped(root)) cancel();
    if (!isRunning || ++intervals % intervalsPerTick) return;
    const pace = paces.get(root);
    if (pace?.isActive) {
      pace.tick();
      return;
    }
    const tick = new Tick(state.last, realTime());
    state.last = tick.end;
    tick.run(root, state, () => {
      root.update(tick.end - tick.start);
    });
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
  attach(root.graph, sharing);
  return cancel;
}
