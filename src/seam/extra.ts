// The one way to attach to the engine.
import type { Graph } from '../core/graph.js';
import type { Machine } from '../core/machine.js';
import type { Cause, Moments, Obstacle } from '../core/moments.js';
import type { Node } from '../core/node.js';
import type { Visit } from '../core/visit.js';

/** Every extra. Those that share a moment are called in this order, however they were set up. */
export const enum Order {
  Realtime,
  Stack,
  Wait,
  Buffer,
  Reload,
  Rules,
  Sequence,
  Parent,
  Child,
  Cooldown,
  Strategy,
  During,
  Attempt,
  Task,
  Reached,
  Clock,
  Credit,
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
  /** A visit is about to stand still, as it is put on a stack or is inside one that is. */
  pausing?: (visit: Visit) => void;
  /** On a root: time has passed for its tree without a tick. */
  credited?: (root: Machine, time: number) => void;
  /** Whether a visit's next tick will send it on, as its state has left the description. */
  isStranded?: (visit: Visit) => true | undefined;
  /** A state of this graph has gained or lost a region. */
  nested?: () => void;
  /** A machine may have children that it no longer needs. */
  regrouped?: (machine: Machine) => void;
  /** An extra has been attached to this graph. */
  attached?: (graph: Graph, extra: Extra) => void;
}

/**
 * What a restore asks of the extras that a description has. A program that saves need not import
 * them for this, and so bundles only those that it uses.
 */
interface RestoreMoments {
  /** A machine's child for one of a state's regions. */
  childAt?: (machine: Machine, node: Node, region: number) => Machine;
  /** Gives a visit its children, but for those that are `null` here, which are yet to start. */
  adoptAll?: (visit: Visit, saved: readonly unknown[]) => readonly (Machine | undefined)[];
  /** A root has got events that were kept. `true` says that they will be offered again. */
  keptRestored?: (root: Machine, graph: Graph) => true | undefined;
  /** A graph has got a state, or a visit to one, that its chart has dropped. */
  droppedRestored?: (graph: Graph) => void;
}

/** A plain object of callbacks, which must not throw. One that returns a value ends its moment. */
export interface Extra extends Moments, SharedMoments, RestoreMoments {
  readonly order: Order;
  /** Whether it also attaches to every graph that is nested in its own. */
  readonly spreads?: true;
}

/** A graph's extras, and for each moment the one function that calls them all. */
interface Attached extends Moments, SharedMoments, RestoreMoments {
  readonly extras?: readonly Extra[];
}

type MomentName = keyof Moments | keyof SharedMoments | keyof RestoreMoments;
type Callback = (a: unknown, b: unknown, c: unknown, d: unknown) => unknown;

/**
 * Gives all graphs that have extras one shape. With a shape for each mix of extras, a game with five
 * kinds of machine would take far longer over every tick and change.
 */
function noMoments(): Record<MomentName, undefined> {
  return {
    naming: undefined,
    isDropped: undefined,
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
    unclaimed: undefined,
    settling: undefined,
    drained: undefined,
    isBusy: undefined,
    excludes: undefined,
    forget: undefined,
    clearing: undefined,
    offering: undefined,
    takes: undefined,
    skipped: undefined,
    missed: undefined,
    offered: undefined,
    hydrated: undefined,
    discarded: undefined,
    pausing: undefined,
    credited: undefined,
    isStranded: undefined,
    nested: undefined,
    regrouped: undefined,
    attached: undefined,
    childAt: undefined,
    adoptAll: undefined,
    keptRestored: undefined,
    droppedRestored: undefined,
  };
}

export function momentsOf(graph: Graph): Attached {
  return graph.moments;
}

/** Attaches an extra to a graph for good, unless it is there already. */
export function attach(graph: Graph, extra: Extra): void {
  const { extras: earlier = [] } = momentsOf(graph);
  if (earlier.includes(extra)) return;
  const extras = [...earlier, extra].sort((a, b) => a.order - b.order);
  const moments: Record<string, unknown> = noMoments();
  for (const name in moments)
    moments[name] = extras
      .map((one) => one[name as MomentName] as Callback | undefined)
      .reduce(chain);
  moments.extras = extras;
  graph.moments = moments;
  momentsOf(graph).attached?.(graph, extra);
}

function chain(first: Callback | undefined, second: Callback | undefined): Callback | undefined {
  if (!first || !second) return first ?? second;
  return (a, b, c, d) => first(a, b, c, d) ?? second(a, b, c, d);
}
