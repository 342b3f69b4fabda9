// The one way to attach to the engine.
import type { Graph } from '../core/graph.js';
import type { Machine } from '../core/machine.js';
import type { Cause, Moments, Obstacle } from '../core/moments.js';
import type { Node } from '../core/node.js';
import type { Visit } from '../core/visit.js';

/** Every extra. Those that share a moment are called in this order, however they were set up. */
export const enum Order {
  Realtime,
  Gaps,
  Stack,
  Buffer,
  Reload,
  Rules,
  Ages,
  Wait,
  Sequence,
  Parent,
  Child,
  Cooldown,
  Strategy,
  During,
  Async,
  Watch,
  Trace,
  Bind,
}

/** The name of an event. */
export type EventName = string | number;

/** An event on its way through a tree. */
export interface Message {
  readonly event: EventName;
  readonly payload: unknown;
  /** Set if it is offered again from a buffer: how long it has been kept. */
  readonly age?: number;
}

/** What a tree is waiting for. */
export interface Agenda {
  /** Whether something waits for ticks, and not for a time. */
  needsTicks: boolean;
  /** Adds a deadline, by the time that is left until it. */
  add(timeLeft: number): void;
}

/** The moments that extras raise for each other, beside those of the engine. */
interface SharedMoments {
  /** On a root: an event is about to be offered to its tree. */
  offering?: (root: Machine, message: Message) => void;
  /** An event is offered to a visit whose children have not taken it. `true` takes it. */
  takes?: (visit: Visit, message: Message) => true | undefined;
  /** An event's rule was passed over. */
  skipped?: (visit: Visit, rule: Cause, obstacle: Obstacle) => void;
  /** On each active machine, top first: no rule of the tree took a new event. */
  missed?: (machine: Machine, message: Message) => void;
  /** On a root: an event has been offered to its tree. */
  offered?: (root: Machine, message: Message, wasTaken: boolean) => void;
  /** A visit has been put in place without being entered. `place` does that to another. */
  hydrated?: (visit: Visit, place: (visit: Visit) => void) => void;
  /** A restore has ended all of a machine's visits, and may not have run their exit hooks. */
  discarded?: (machine: Machine) => void;
  /** An active visit is asked what it is waiting for. Inside a step, as guards may be called. */
  planning?: (visit: Visit, agenda: Agenda) => void;
  /** A visit's `when` rules are tried without a tick. One that holds is taken if `mayGo` agrees. */
  polling?: (visit: Visit, mayGo: (to: Node) => boolean, isProbe?: boolean) => void;
}

/** A plain object of callbacks, which must not throw. One that returns a value ends its moment. */
export interface Extra extends Moments, SharedMoments {
  readonly order: Order;
  /** Whether it also belongs on every graph that is nested in its own. `spread` attaches it. */
  readonly spreads?: true;
}

/** A graph's extras, and for each moment the one function that calls them all. */
interface Attached extends Moments, SharedMoments {
  readonly extras?: readonly Extra[];
}

type MomentName = keyof Moments | keyof SharedMoments;
type Callback = (a: unknown, b: unknown, c: unknown, d: unknown) => unknown;

/**
 * Gives all graphs that have extras one shape. With a shape for each mix of extras, a game with five
 * kinds of machine would take far longer over every tick and change.
 */
function noMoments(): Record<MomentName, undefined> {
  return {
    naming: undefined,
    edited: undefined,
    closes: undefined,
    vetoes: undefined,
    refused: undefined,
    diverts: undefined,
    ended: undefined,
    leaving: undefined,
    changed: undefined,
    beforeEnter: undefined,
    afterEnter: undefined,
    beforeTick: undefined,
    afterUpdate: undefined,
    afterTick: undefined,
    heldTick: undefined,
    catchingUp: undefined,
    drained: undefined,
    isBusy: undefined,
    forget: undefined,
    clearing: undefined,
    offering: undefined,
    takes: undefined,
    skipped: undefined,
    missed: undefined,
    offered: undefined,
    hydrated: undefined,
    discarded: undefined,
    planning: undefined,
    polling: undefined,
  };
}

/** What each extra makes of a graph's moments. Graphs that are described alike share theirs. */
const successors = /* @__PURE__ */ new WeakMap<Attached, Map<Extra, Attached>>();

export function momentsOf(graph: Graph): Attached {
  return graph.moments;
}

export function isAttached(graph: Graph, extra: Extra): boolean {
  return !!momentsOf(graph).extras?.includes(extra);
}

/** Attaches an extra to a graph for good, and says whether it is new there. */
export function attach(graph: Graph, extra: Extra): boolean {
  if (isAttached(graph, extra)) return false;
  const earlier = momentsOf(graph);
  const known = successors.get(earlier) ?? new Map<Extra, Attached>();
  const moments = known.get(extra) ?? foldAll([...(earlier.extras ?? []), extra]);
  if (!known.has(extra)) successors.set(earlier, known.set(extra, moments));
  graph.moments = moments;
  return true;
}

function foldAll(extras: Extra[]): Attached {
  const moments: Record<string, unknown> = noMoments();
  extras.sort((a, b) => a.order - b.order);
  for (const name in moments)
    moments[name] = extras
      .map((one) => one[name as MomentName] as Callback | undefined)
      .reduce(chain);
  moments.extras = extras;
  return moments;
}

function chain(first: Callback | undefined, second: Callback | undefined): Callback | undefined {
  if (!first || !second) return first ?? second;
  return (a, b, c, d) => first(a, b, c, d) ?? second(a, b, c, d);
}
