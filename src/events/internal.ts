// The way of an event through a tree.
import {
  childrenOf,
  currentChildrenOf,
  families,
  offerToChildren,
  parentOf,
} from '../nest/internal.js';
import {
  latestVisit,
  momentsOf,
  quote,
  type Graph,
  type Machine,
  type Message,
  type Unnamed,
  type Visit,
} from '../seam/index.js';
import { isPaused } from '../stack/internal.js';

/** The declared events, or any string. */
export type EventOf<T> = Unnamed<
  T extends { events: infer Events } ? keyof Events & (string | number) : string
>;

export function checkEvent(graph: Graph, event: unknown): void {
  if (typeof event === 'string' || Number.isFinite(event)) return;
  throw graph.error(
    'invalid-argument',
    `an event is named ${quote(event)}. Use a string or a number.`,
  );
}

/** Whether a machine is among the active ones of its tree, as it still is while its parent exits. */
export function isActive(machine: Machine): boolean {
  if (machine.visit) return !isPaused(machine.visit);
  const parent = parentOf(machine);
  return !!parent && childrenOf(latestVisit(parent)).includes(machine) && isActive(parent);
}

/** Offers an event to a tree, and lets those who care know how it fared. */
export function dispatch(root: Machine, message: Message): boolean {
  if (root.visit === undefined) return false;
  momentsOf(root.graph).offering?.(root, message);
  const wasTaken = offer(root.visit, message);
  if (!wasTaken && message.age === undefined) reportMiss(root, message);
  momentsOf(root.graph).offered?.(root, message, wasTaken);
  return wasTaken;
}

function offer(visit: Visit, message: Message): boolean {
  if (families.get(visit) !== undefined && offerToChildren(visit, offer, message)) return true;
  return momentsOf(visit.machine.graph).takes?.(visit, message) === true;
}

function reportMiss(machine: Machine, message: Message): void {
  momentsOf(machine.graph).missed?.(machine, message);
  for (const child of currentChildrenOf(machine.visit)) reportMiss(child, message);
}
