import { visitAbove } from '../nest/internal.js';
import {
  Order,
  Slot,
  attach,
  catchUp,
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
import { clockTickOf, paces, stamp, timeFor } from './stamps.js';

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
    const isOnRealTime =
      clockTickOf(machine) !== undefined || paces.get(machine.root) !== undefined;
    for (const one of all)
      one.left -= isOnRealTime
        ? timeFor(machine, visitAbove(machine), one.since, 0)
        : machine.root.dt;
    dropExpired(machine, all);
  },
  forget(machine) {
    coolings.set(machine, undefined);
  },
};

export function dropExpired(machine: Machine, all: readonly Cooling[]): void {
  if (all.some(hasExpired))
    coolings.set(
      machine,
      all.filter((one) => !hasExpired(one)),
    );
}

function hasExpired({ node, left }: Cooling): boolean {
  return left <= (cooldowns.get(node) ?? 0) * TOLERANCE;
}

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
  catchUp(self);
  return coolingOf(self, self.graph.find(state))?.left ?? 0;
}

export function coolingOf(machine: Machine, node: Node): Cooling | undefined {
  const all = coolings.get(machine);
  if (all === undefined || cooldowns.get(node) === undefined) return undefined;
  for (const one of all) if (one.node === node && one.left > 0) return one;
  return undefined;
}
