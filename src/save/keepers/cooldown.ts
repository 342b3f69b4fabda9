import { coolDown, cooldowns, coolingIn, coolingLeft } from '../../timing/internal.js';
import { amount, list, object, state } from '../checks.js';
import type { Keeper } from '../keeper.js';

export const cooldown: Keeper = {
  declares: (node) => cooldowns.get(node) !== undefined,
  machine: {
    capture(machine) {
      const running = coolingIn(machine).map((node) => ({
        state: node.id,
        left: coolingLeft(machine, node),
      }));
      return running.length ? { cooldowns: running } : undefined;
    },
    checks: { cooldowns: list(object({ state, left: amount })) },
    rebuild(machine, saved) {
      for (const { state, left } of saved.cooldowns)
        coolDown(machine, machine.graph.node(state), left);
    },
  },
};
