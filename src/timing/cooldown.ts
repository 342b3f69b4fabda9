import { visitAbove } from '../nest/internal.js';
import {
  Order,
  Slot,
  attach,
  checkDuration,
  graphOf,
  holdOf,
  machineOf,
  type Describable,
  type Extra,
  type Machine,
  type Node,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';
import { TOLERANCE } from '../targets/internal.js';
import { clockTickOf, stamp } from './stamps.js';

export interface Cooling {
  readonly node: Node;
  left: number;
  readonly since?: number | undefined;
}

/** How long a state stays closed after it is left. */
export const cooldowns = /* @__PURE__ */ new Slot<Node, number>();
export const coolings = /* @__PURE__ */ new Slot<Machine, readonly Cooling[]>();

const cooling: Extra = {
  order: Order.Cooldown,
  closes: (machine, _from, to) => (coolingOf(machine, to) ? 'cooling' : undefined),
  leaving({ machine, node }) {
    const left = cooldowns.get(node);
    if (left === undefined) return;
    const others = coolings.get(machine)?.filter((other) => other.node !== node) ?? [];
    coolings.set(machine, [...others, { node, left, since: stamp(machine) }]);
  },
  beforeTick(machine) {
    const all = coolings.get(machine);
    if (all === undefined || holdOf(machine)) return;
    const tick = clockTickOf(machine);
    let hasExpired = false;
    for (const one of all) {
      one.left -=
        tick === undefined ? machine.root.dt : tick.shareOf(visitAbove(machine), one.since);
      if (one.left <= (cooldowns.get(one.node) ?? 0) * TOLERANCE) one.left = 0;
      hasExpired ||= one.left === 0;
    }
    if (hasExpired)
      coolings.set(
        machine,
        all.filter(({ left }) => left > 0),
      );
  },
  forget(machine) {
    coolings.set(machine, undefined);
  },
};

/** After a machine leaves `state`, that state is closed to it for `duration` of its ticks. */
export function cooldown<S extends StateId, T extends Types>(
  fsm: Describable<S, T>,
  state: NoInfer<S | readonly S[]>,
  duration: number,
): void {
  const graph = graphOf(fsm);
  checkDuration(graph, 'the duration of cooldown()', duration);
  for (const node of graph.select([state].flat())) cooldowns.set(node, duration);
  attach(graph, cooling);
}

/** The time until a machine may enter `state` again, or 0. */
export function cooldownLeft<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  state: NoInfer<S>,
): number {
  const self = machineOf(machine);
  return coolingOf(self, self.graph.find(state))?.left ?? 0;
}

export function coolingOf(machine: Machine, node: Node): Cooling | undefined {
  const all = coolings.get(machine);
  if (all === undefined || cooldowns.get(node) === undefined) return undefined;
  for (const one of all) if (one.node === node && one.left > 0) return one;
  return undefined;
}
