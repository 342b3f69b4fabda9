import { momentsOf, quote } from '../../seam/index.js';
import { keptEvents } from '../../timing/internal.js';
import { amount, data, list, name, object } from '../checks.js';
import { copyIn, copyOut } from '../json.js';
import type { Keeper } from '../keeper.js';

export const buffer: Keeper = {
  machine: {
    capture(machine) {
      const kept = keptEvents.get(machine);
      if (!kept) return undefined;
      // One whose age has overflowed during an async exit would never be offered again.
      const all = Array.from(kept.values()).filter(({ age }) => age < Infinity);
      const buffered = all.map(({ event, payload, duration, age }) => {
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
      const all = buffered.map(
        (saved) => [saved.event, { ...saved, payload: copyIn(saved.payload) }] as const,
      );
      keptEvents.set(machine, new Map(all));
      momentsOf(machine.graph).keptRestored?.(machine, machine.graph);
    },
  },
};
