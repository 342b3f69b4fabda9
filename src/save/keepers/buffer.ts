import { graphsIn } from '../../nest/internal.js';
import { buffers, keptEvents, timeSpent } from '../../timing/internal.js';
import { copyIn, copyOut } from '../json.js';
import type { MachineKeeper } from '../keeper.js';

export const buffer: MachineKeeper = {
  capture(machine) {
    const kept = keptEvents.get(machine);
    if (!kept) return undefined;
    // One whose age has overflowed during an async exit would never be offered again.
    const all = Array.from(kept.values()).filter(({ timer }) => timeSpent(timer) < Infinity);
    const buffered = all.map(({ event, payload, timer }) => {
      const saved = { event, duration: timer.duration, age: timeSpent(timer) };
      return payload === undefined
        ? saved
        : { ...saved, payload: copyOut(machine.graph, event, payload) };
    });
    return buffered.length ? { buffered } : undefined;
  },
  fit({ buffered }, { level: { graph }, parts }) {
    if (!buffered?.length) return;
    // The buffer may be that of any child, active or not.
    const all = Array.from(graphsIn(graph)).flatMap((each) => buffers.get(each) ?? []);
    for (const { event, payload, age, duration } of buffered) {
      const message = { event, payload: copyIn(graph, event, payload), age };
      const owner = all.find(({ durations }) => durations.has(event));
      parts.push((machine) => owner?.keep(machine, message, duration));
    }
  },
};
