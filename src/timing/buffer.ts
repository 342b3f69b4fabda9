import { checkEvent, dispatch, type EventOf } from '../rules/internal.js';
import {
  Order,
  Slot,
  attach,
  checkDuration,
  graphOf,
  request,
  type Describable,
  type EventName,
  type Extra,
  type Graph,
  type Machine,
  type Message,
  type StateId,
  type Types,
} from '../seam/index.js';
import { TOLERANCE } from '../targets/internal.js';
import { stamp, timeFor } from './stamps.js';

/** An event that no rule has taken yet. */
export interface Kept extends Message {
  readonly duration: number;
  age: number;
  since?: number | undefined;
}

const durations = /* @__PURE__ */ new Slot<Graph, Map<EventName, number>>();
/** On a root, which goes on ticking whichever child asked for the buffer. Oldest first. */
export const keptEvents = /* @__PURE__ */ new Slot<Machine, Map<EventName, Kept>>();

const buffering: Extra = {
  order: Order.Buffer,
  missed(machine, { event, payload }) {
    const duration = durations.get(machine.graph)?.get(event);
    if (duration !== undefined)
      keep(machine.root, { event, payload, duration, age: 0, since: stamp(machine) });
  },
  keptRestored(root) {
    for (const kept of keptEvents.get(root)?.values() ?? []) kept.since = stamp(root);
    attach(root.graph, buffering);
    return true;
  },
  offered(root, { event }, wasTaken) {
    if (wasTaken) keptEvents.get(root)?.delete(event);
  },
  beforeTick(machine) {
    if (keptEvents.get(machine)?.size) age(machine, machine.dt);
  },
  heldTick: age,
  afterTick({ machine }) {
    const all = keptEvents.get(machine);
    // The offer is queued, so that it meets the state that the tick leads to.
    if (all?.size) for (const kept of all.values()) request(machine, offerAgain, machine, kept);
  },
  changed(machine) {
    if (!machine.running) dropAll(machine);
  },
  forget: dropAll,
};

/**
 * Keeps an event that no rule takes, and offers it again after each tick for `duration`.
 * A jump that is pressed just before landing then still jumps.
 */
export function buffer<S extends StateId, T extends Types>(
  fsm: Describable<S, T>,
  event: NoInfer<EventOf<T>>,
  duration: number,
): void {
  const graph = graphOf(fsm);
  checkEvent(graph, event);
  checkDuration(graph, 'the duration of buffer()', duration);
  (durations.get(graph) ?? durations.set(graph, new Map<EventName, number>())).set(event, duration);
  attach(graph, buffering);
}

function keep(root: Machine, kept: Kept): void {
  const all = keptEvents.get(root) ?? keptEvents.set(root, new Map<EventName, Kept>());
  all.delete(kept.event); // The newest goes to the back of the line.
  all.set(kept.event, kept);
  attach(root.graph, buffering);
}

function age(root: Machine, dt: number): void {
  for (const kept of keptEvents.get(root)?.values() ?? [])
    kept.age += timeFor(root, undefined, kept.since, dt);
}

function offerAgain(root: Machine, kept: Kept): void {
  const all = keptEvents.get(root);
  if (all?.get(kept.event) !== kept) return;
  if (kept.age <= kept.duration * (1 + TOLERANCE)) dispatch(root, kept);
  else all.delete(kept.event);
}

function dropAll(machine: Machine): void {
  keptEvents.set(machine, undefined);
}
