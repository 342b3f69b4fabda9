import {
  Order,
  attach,
  checkDuration,
  hasQueue,
  holdOf,
  isAsleep,
  rootOf,
  type Extra,
  type Machine,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';
import { repaying } from './credit.js';
import { Pacer } from './pacer.js';
import { paces } from './stamps.js';

function pacerOf({ root }: Machine): Pacer | undefined {
  return paces.get(root) as Pacer | undefined;
}

function markStale(machine: Machine): void {
  pacerOf(machine)?.markStale();
}

const pacing: Extra = {
  order: Order.Realtime,
  spreads: true,
  catchingUp(root, isRequest) {
    pacerOf(root)?.catchUp(isRequest);
  },
  beforeTick(machine) {
    const pacer = machine.root === machine ? pacerOf(machine) : undefined;
    if (!pacer) return;
    pacer.fresh = pacer.isTicking ? 0 : machine.dt;
    pacer.markStale();
  },
  changed(machine, _from, { kind }) {
    const pacer = pacerOf(machine);
    // The hooks so far may have taken a while, which is not the new visit's time. But in a timer's
    // change, which may stop children first, it is lateness, without which a cycle would drift.
    const isTimed = pacer?.isTicking && ['after', 'sequence', 'stop'].includes(kind);
    if (kind !== 'restore' && !isTimed) pacer?.credit(machine.visit);
    markStale(machine);
  },
  leaving(visit) {
    markStale(visit.machine);
  },
  heldTick: markStale,
  offered: markStale,
  forget(machine) {
    pacerOf(machine)?.credit(); // The exit hooks of a restore take no time from what it brings.
    markStale(machine);
  },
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
  { every = 0.02 }: { every?: number | undefined } = {},
): () => void {
  const root = rootOf(machine);
  checkDuration(root.graph, 'the option "every"', every);
  if (isAsleep(root)) root.start();
  attach(root.graph, pacing);
  attach(root.graph, repaying);
  return (pacerOf(root) ?? paces.set(root, new Pacer(root))).join(every);
}
