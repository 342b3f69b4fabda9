import {
  Order,
  Slot,
  attach,
  checkHook,
  inStep,
  machineOf,
  quote,
  tell,
  type Extra,
  type Machine,
  type Runnable,
  type StateId,
  type Types,
} from '../../seam/index.js';
import { paces, timeFor } from '../../timing/internal.js';
import type { TraceEntry } from './entry.js';
import { listen } from './listen.js';

export type { TraceEntry } from './entry.js';

/** A log that is being kept. */
export interface Trace {
  /** Oldest first. It is always the same array, and grows up to the limit. */
  readonly entries: readonly TraceEntry[];
  /** Ends the trace. The entries stay. */
  readonly stop: () => void;
}

/** On a root: the sum of its ticks, from when someone first wanted to know. */
const clocks = new Slot<Machine, { time: number }>();

const timing: Extra = {
  order: Order.Trace,
  beforeTick(machine) {
    addTick(machine, machine.dt);
  },
  heldTick: addTick,
  credited(root, time) {
    const clock = clocks.get(root);
    if (clock) clock.time += time;
  },
};

function addTick(root: Machine, dt: number): void {
  const clock = clocks.get(root);
  if (clock !== undefined)
    clock.time += paces.get(root) ? timeFor(root, undefined, undefined, dt) : dt;
}

/**
 * Logs what a machine and its children do, and what they refuse. Keeps the last `limit` (100).
 * `onEntry` hears of each entry as it is made, and is treated as a listener.
 */
export function trace<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  {
    limit = 100,
    onEntry,
  }: { limit?: number; onEntry?: ((entry: TraceEntry) => unknown) | undefined } = {},
): Trace {
  const self = machineOf(machine);
  const { root } = self;
  if (!(limit >= 1))
    throw self.graph.error('invalid-argument', `limit is ${quote(limit)}. Use 1 or more.`);
  if (onEntry !== undefined) checkHook(self.graph, 'the option "onEntry"', onEntry);
  const clock = clocks.get(root) ?? clocks.set(root, { time: 0 });
  const start = clock.time;
  const entries: TraceEntry[] = [];
  let index = 0;

  attach(root.graph, timing);
  const stop = listen(self, (happening) => {
    const entry = { index: index++, time: clock.time - start, ...happening };
    if (entries.push(entry) > limit) entries.shift();
    // A visit's request may be refused outside any step.
    if (onEntry)
      inStep(self, () => {
        tell(self, () => onEntry(entry));
      });
  });
  return { entries, stop };
}
