import { coolDown, cooldowns, coolingIn, coolingLeft } from '../../timing/internal.js';
import type { MachineKeeper } from '../keeper.js';

export const cooldown: MachineKeeper = {
  capture(machine, writer) {
    const running = coolingIn(machine).map((node) => ({
      state: writer.nameOf(node),
      left: coolingLeft(machine, node),
    }));
    return running.length ? { cooldowns: running } : undefined;
  },
  fit(saved, { level, parts }) {
    for (const { state, left } of saved.cooldowns ?? []) {
      const node = level.find(state)?.node;
      if (!node || cooldowns.get(node) === undefined) continue;
      parts.push((machine) => {
        coolDown(machine, node, left);
      });
    }
  },
};
