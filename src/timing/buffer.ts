import { bookOf, checkEvent, type EventName } from '../rules/book.js';
import { offer } from '../rules/events.js';
import type { EventOf } from '../rules/types.js';
import {
  TOLERANCE,
  checkDuration,
  extend,
  extensionOf,
  graphOf,
  recordsOf,
  request,
  type Describable,
  type Machine,
  type StateId,
  type Types,
  type Visit,
} from '../seam/index.js';

export interface Buffered {
  readonly event: EventName;
  readonly payload: unknown;
  readonly duration: number;
  age: number;
}

declare module '../core/records.js' {
  interface GraphRecords {
    buffers?: Map<EventName, number>;
  }
  interface MachineRecords {
    /** On a root: the events that no rule has taken yet. */
    buffered?: Map<EventName, Buffered>;
  }
}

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
  (extend(graph).records.buffers ??= new Map()).set(event, duration);
  bookOf(graph).onMissed = onMissed;
}

function onMissed(machine: Machine, event: EventName, payload: unknown): void {
  const duration = extensionOf(machine.graph)?.records.buffers?.get(event);
  if (duration !== undefined) keep(machine.root, { event, payload, duration, age: 0 });
}

function onTaken(root: Machine, event: EventName): void {
  root.records?.buffered?.delete(event);
}

/** Keeps an event with the root, which goes on ticking whichever child asked for the buffer. */
export function keep(root: Machine, entry: Buffered): void {
  const records = recordsOf(root);
  if (!records.buffered) {
    const buffered = (records.buffered = new Map());
    root.onChange(() => {
      if (!root.running) buffered.clear();
    });
  }
  records.buffered.delete(entry.event); // The newest goes to the back of the line.
  records.buffered.set(entry.event, entry);
  bookOf(root.graph).onTaken = onTaken;
  extend(root.graph).add('afterTick', replay, 'first');
}

function replay({ machine }: Visit): void {
  const buffered = machine.records?.buffered;
  if (buffered?.size) for (const entry of buffered.values()) offerAgain(machine, buffered, entry);
}

/** The offer is queued, so that it meets the state that the tick leads to. */
function offerAgain(root: Machine, buffered: Map<EventName, Buffered>, entry: Buffered): void {
  entry.age += root.dt;
  request(root, () => {
    if (buffered.get(entry.event) !== entry) return;
    const isFresh = entry.age <= entry.duration * (1 + TOLERANCE);
    if (!isFresh || offer(root, entry.event, entry.payload)) buffered.delete(entry.event);
  });
}
