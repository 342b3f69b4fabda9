import {
  catchUp,
  checkHook,
  inStep,
  machineOf,
  optionsOf,
  quote,
  tell,
  type Runnable,
  type StateId,
  type Types,
} from '../../seam/index.js';
import { countDownOn, timeSpent, treeAges } from '../../timing/internal.js';
import type { TraceEntry } from './entry.js';
import { latest } from './latest.js';
import { listen } from './listen.js';

export type { TraceEntry } from './entry.js';

/** A log that is being kept. */
export interface Trace {
  /** Oldest first. It is always the same array, and grows up to the limit. */
  readonly entries: readonly TraceEntry[];
  /** Ends the trace. The entries stay. */
  readonly stop: () => void;
}

/**
 * Logs what a machine and its children do, and what they refuse. Keeps the last `limit` (100).
 * `onEntry` hears of each entry as it is made, and is treated as a listener.
 */
export function trace<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  options?: { limit?: number; onEntry?: ((entry: TraceEntry) => unknown) | undefined },
): Trace {
  const self = machineOf(machine);
  const { root } = self;
  const { limit = 100, onEntry } = optionsOf(self.graph, options);
  if (!(limit >= 1))
    throw self.graph.error('invalid-argument', `limit is ${quote(limit)}. Use 1 or more.`);
  if (onEntry !== undefined) checkHook(self.graph, 'the option "onEntry"', onEntry);
  catchUp(root);
  const { entries, add } = latest<TraceEntry>(limit);
  const timer = countDownOn(treeAges, root, entries, Infinity);
  let index = 0;

  const stopListening = listen(self, (happening) => {
    const entry = { index: index++, time: timeSpent(timer), ...happening };
    add(entry);
    // A visit's request may be refused outside any step.
    if (onEntry)
      inStep(self, () => {
        tell(self, () => onEntry(entry));
      });
  });
  const stop = (): void => {
    stopListening();
    treeAges.get(root)?.timers.delete(entries);
  };
  return { entries, stop };
}
