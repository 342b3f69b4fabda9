import {
  Order,
  Slot,
  Visit,
  ask,
  attach,
  catchUp,
  checkDuration,
  checkHook,
  declare,
  fail,
  graphOf,
  machineOf,
  quote,
  type Describable,
  type Extra,
  type Hook,
  type Machine,
  type Node,
  type Public,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';
import { isDue, timeLeft } from '../targets/internal.js';
import { ageing, countDownOn, machineAges, type Countdown } from './ages.js';

/** How long a state stays closed after it is left. */
export const cooldowns = /* @__PURE__ */ new Slot<Node, number | Hook>();

const cooling: Extra = {
  order: Order.Cooldown,
  closes: (machine, _from, to) => (coolingOf(machine, to) ? 'cooling' : undefined),
  leaving(visit, next) {
    const { machine, node } = visit;
    const duration = cooldowns.get(node);
    if (duration === undefined || next?.node === node) return;
    try {
      coolDown(
        machine,
        node,
        typeof duration === 'number' ? duration : draw(duration, visit.depart(next)),
      );
    } catch (error) {
      fail(machine, error);
    }
  },
  planning({ machine }, agenda) {
    for (const node of coolingIn(machine)) agenda.add(coolingLeft(machine, node));
  },
  forget(machine) {
    machineAges.set(machine, undefined);
  },
};

/** Closes a state for the time that is `left` of its cooldown. */
export function coolDown(machine: Machine, node: Node, left: number): void {
  const timer = countDownOn(machineAges, machine, node, left);
  const whole = cooldowns.get(node);
  if (typeof whole === 'number') timer.duration = whole; // Its rounding errors are those of all of it.
}

function draw(duration: Hook, departure: Visit): number {
  const what = `the cooldown of ${quote(departure.node.name)}`;
  return checkDuration(departure.machine.graph, what, ask(duration, departure));
}

/** The states that are closed to a machine. */
export function coolingIn(machine: Machine): Node[] {
  const all = Array.from(machineAges.get(machine)?.timers.keys() ?? []) as Node[];
  return all.filter((node) => coolingOf(machine, node));
}

/** After a machine leaves `state`, that state is closed to it for `duration` of its ticks. */
export function cooldown<S extends StateId, T extends Types, K extends S = S>(
  fsm: Describable<S, T>,
  state: K | readonly K[],
  duration: number | NoInfer<(departure: Public.HookDeparture<S, T, K>) => number>,
): void;
export function cooldown(fsm: unknown, state: StateId | readonly StateId[], given: unknown): void {
  const duration = given as number | Hook;
  const graph = graphOf(fsm);
  const check = typeof duration === 'function' ? checkHook : checkDuration;
  check(graph, 'the duration of cooldown()', duration);
  for (const node of graph.select([state].flat())) cooldowns.set(declare(node), duration);
  attach(graph, cooling);
  attach(graph, ageing); // Now, for a first cooldown that begins at the start of a tick.
}

/** The time until a machine may enter `state` again, or 0. */
export function cooldownLeft<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  state: NoInfer<S>,
): number {
  const self = machineOf(machine);
  catchUp(self);
  return coolingLeft(self, self.graph.find(state));
}

export function coolingLeft(machine: Machine, node: Node): number {
  const timer = coolingOf(machine, node);
  return timer ? timeLeft(timer.clock, timer) : 0;
}

/** A cooldown ends early if `clear()` takes it away. */
function coolingOf(machine: Machine, node: Node): Countdown | undefined {
  const timer =
    cooldowns.get(node) === undefined ? undefined : machineAges.get(machine)?.timers.get(node);
  return timer && !isDue(timer.clock, timer) ? timer : undefined;
}
