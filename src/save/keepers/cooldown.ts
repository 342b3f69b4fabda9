import { cooldowns, coolings, stamp } from '../../timing/internal.js';
import { amount, list, object, state } from '../checks.js';
import type { Keeper } from '../keeper.js';

export const cooldown: Keeper = {
  declares: (node) => cooldowns.get(node) !== undefined,
  machine: {
    capture(machine) {
      const running = coolings.get(machine)?.filter(({ left }) => left > 0);
      if (!running?.length) return undefined;
      return { cooldowns: running.map(({ node, left }) => ({ state: node.id, left })) };
    },
    checks: { cooldowns: list(object({ state, left: amount })) },
    rebuild(machine, saved) {
      const since = stamp(machine);
      const all = saved.cooldowns.map(({ state, left }) => ({
        node: machine.graph.node(state),
        left,
        since,
      }));
      if (all.length) coolings.set(machine, all);
    },
  },
};
