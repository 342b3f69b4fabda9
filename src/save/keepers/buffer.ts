import { graphsIn } from '../../nest/internal.js';
import { quote } from '../../seam/index.js';
import { buffers, keptEvents, timeSpent } from '../../timing/internal.js';
import { amount, data, list, name, object } from '../checks.js';
import { copyIn, copyOut } from '../json.js';
import type { Keeper } from '../keeper.js';

export const buffer: Keeper = {
  machine: {
    capture(machine) {
      const kept = keptEvents.get(machine);
      if (!kept) return undefined;
      // One whose age has overflowed during an async exit would never be offered again.
      const all = Array.from(kept.values()).filter(({ timer }) => timeSpent(timer) < Infinity);
      const buffered = all.map(({ event, payload, timer }) => {
        const { duration } = timer;
        const age = timeSpent(timer);
        if (payload === undefined) return { event, duration, age };
        const what = `the buffered event ${quote(event)}`;
        return { event, duration, age, payload: copyOut(machine.graph, what, payload) };
      });
      return buffered.length ? { buffered } : undefined;
    },
    checks: {
      buffered: list(object({ event: name, duration: amount, age: amount, payload: data })),
    },
    rebuild(machine, { buffered }) {
      if (!buffered.length) return;
      // The buffer may be that of any child, active or not.
      const all = Array.from(graphsIn(machine.graph)).flatMap((graph) => buffers.get(graph) ?? []);
      for (const { event, payload, age, duration } of buffered) {
        const owner = all.find(({ durations }) => durations.has(event));
        owner?.keep(machine, { event, payload: copyIn(payload), age }, duration);
      }
    },
  },
};
