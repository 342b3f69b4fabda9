import { spread } from '../nest/internal.js';
import {
  Order,
  catchUp,
  checkDuration,
  hasQueue,
  holdOf,
  isAsleep,
  optionsOf,
  rootOf,
  type Extra,
  type Machine,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';
import { paces } from '../targets/internal.js';
import { outdateFollowers } from './followers.js';
import { Pacer, beginnings } from './pacer.js';

function pacerOf({ root }: Machine): Pacer | undefined {
  return paces.get(root) as Pacer | undefined;
}

function markStale(machine: Machine): void {
  pacerOf(machine)?.markStale();
}

/** An `update` from outside adds its `dt` to the time that has passed. */
function countBeforeTick(machine: Machine): void {
  if (machine.root === machine) pacerOf(machine)?.count();
  markStale(machine);
}

const pacing: Extra = {
  order: Order.Realtime,
  spreads: true,
  edited: outdateFollowers,
  catchingUp(root, isRequest) {
    pacerOf(root)?.catchUp(isRequest);
  },
  beforeTick: countBeforeTick,
  heldTick: countBeforeTick,
  changed(machine) {
    if (machine.visit && pacerOf(machine)) beginnings.set(machine.visit, performance.now());
    markStale(machine);
  },
  leaving(visit) {
    markStale(visit.machine);
  },
  offered: markStale,
  forget: markStale,
  drained(root) {
    pacerOf(root)?.plan();
    return (hasQueue(root) && !holdOf(root)) || undefined; // A timer's guard may have asked for something.
  },
};

/**
 * Runs a machine on the host's timers, in seconds, until the returned function is called. It sleeps
 * until the next deadline, and ticks every `every` seconds (0.02) only while a state needs ticks.
 * It starts a machine that has not started. Give the machine an `onError`.
 */
export function realtime<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  options: { every?: number | undefined } = {},
): () => void {
  const root = rootOf(machine);
  const { every = 0.02 } = optionsOf(root.graph, options);
  checkDuration(root.graph, 'the option "every"', every);
  if (isAsleep(root)) root.start();
  spread(root.graph, pacing);
  const pacer = pacerOf(root) ?? paces.set(root, new Pacer(root));
  const user = { every };
  pacer.users.add(user);
  pacer.review();
  return () => {
    if (!pacer.users.delete(user) || pacer.users.size) return;
    catchUp(root);
    pacer.sleep(Infinity);
    paces.set(root, undefined);
  };
}
