import { checkEvent, dispatch, type EventOf } from '../events/internal.js';
import {
  Order,
  Slot,
  attach,
  checkDuration,
  graphOf,
  request,
  requireDrain,
  type Describable,
  type EventName,
  type Extra,
  type Graph,
  type Machine,
  type Message,
  type StateId,
  type Types,
} from '../seam/index.js';
import { isNothing } from '../targets/internal.js';
import { backdate, countDownOn, timeSpent, treeAges, type Countdown } from './ages.js';

/** An event that no rule has taken yet. */
export interface Kept {
  readonly event: EventName;
  readonly payload: unknown;
  readonly timer: Countdown;
}

/** The duration for each event, and `keep` for a snapshot, so that only a program with buffers bundles it. */
export const buffers = /* @__PURE__ */ new Slot<
  Graph,
  { durations: Map<EventName, number>; keep: typeof keep }
>();
/** On a root, which goes on ticking whichever child asked for the buffer. Oldest first. */
export const keptEvents = /* @__PURE__ */ new Slot<Machine, Map<EventName, Kept>>();

/** On a root: those of them that the tick under way is to offer again. */
const offers = /* @__PURE__ */ new Slot<Machine, readonly Kept[]>();

const buffering: Extra = {
  order: Order.Buffer,
  missed(machine, message) {
    const duration = buffers.get(machine.graph)?.durations.get(message.event);
    if (duration !== undefined) keep(machine.root, message, duration);
  },
  offered(root, { event }, wasTaken) {
    if (wasTaken) keptEvents.get(root)?.delete(event);
  },
  planning({ machine }, agenda) {
    if (keptEvents.get(machine)?.size) agenda.needsTicks = true;
  },
  afterTick({ machine }) {
    const all = keptEvents.get(machine);
    if (!all?.size) return;
    offers.set(machine, Array.from(all.values()));
    requireDrain(machine);
  },
  // Only now, so that an event meets the state that the tick leads to, by whichever requests.
  drained(root) {
    const due = offers.get(root);
    offers.set(root, undefined);
    for (const kept of due ?? []) request(root, offerAgain, root, kept);
    return due && true;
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
  const known = buffers.get(graph) ?? buffers.set(graph, { durations: new Map(), keep });
  known.durations.set(event, duration);
  attach(graph, buffering);
}

function keep(root: Machine, { event, payload, age = 0 }: Message, duration: number): void {
  const all = keptEvents.get(root) ?? keptEvents.set(root, new Map<EventName, Kept>());
  const timer = countDownOn(treeAges, root, event, duration);
  backdate(timer, age);
  all.delete(event); // The newest goes to the back of the line.
  all.set(event, { event, payload, timer });
  attach(root.graph, buffering);
}

function offerAgain(root: Machine, kept: Kept): void {
  const all = keptEvents.get(root);
  const { event, payload, timer } = kept;
  if (all?.get(event) !== kept) return;
  const age = timeSpent(timer);
  if (isNothing(age - timer.duration, timer.duration)) dispatch(root, { event, payload, age });
  else all.delete(event);
}

function dropAll(machine: Machine): void {
  keptEvents.set(machine, undefined);
}
