import {
  Status,
  checkDuration,
  machineOf,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';

/**
 * For a machine with no game loop: calls `update` with the real seconds that have passed, every
 * `every` seconds (0.02 by default), until the machine stops or the returned function is called.
 */
export function clock<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  { every = 0.02 }: { every?: number } = {},
): () => void {
  const self = machineOf(machine);
  const { graph } = self;
  checkDuration(graph, 'the option "every"', every);
  // Refused now, as from the timer these errors would have no caller to reach.
  if (self.root !== self)
    throw graph.error('invalid-nesting', 'is nested. Give its root the clock.');
  if (self.status === Status.Asleep) graph.first();

  let last = performance.now();
  const timer = setInterval(() => {
    const now = performance.now();
    const dt = (now - last) / 1000;
    last = now;
    if (self.status === Status.Stopped) cancel();
    else self.update(dt);
  }, every * 1000);
  const unsubscribe = self.onChange((to) => {
    if (to === undefined) cancel();
  });

  function cancel(): void {
    clearInterval(timer);
    unsubscribe();
  }
  return cancel;
}
