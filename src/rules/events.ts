import {
  Topic,
  Visit,
  childrenOf,
  extensionOf,
  heldOf,
  recordsOf,
  runCallback,
  tell,
  type Machine,
} from '../seam/index.js';
import { planOf, type EventName, type Rule } from './book.js';
import { acceptedTarget, fire, holds } from './judge.js';

/** Offers a newly sent event to a tree, and lets those who care know how it fared. */
export function dispatch(root: Machine, event: EventName, payload: unknown): boolean {
  const taken = offer(root, event, payload);
  if (taken) {
    extensionOf(root.graph)?.records.book?.onTaken?.(root, event);
  } else {
    if (root.visit) reportMiss(root.visit, event, payload);
    tell({ topic: Topic.Refused, machine: root, cause: { kind: 'event', event } });
  }
  return taken;
}

/** Offers an event to a tree. Says whether any rule took it. */
export function offer(root: Machine, event: EventName, payload: unknown): boolean {
  return !!root.visit && offerTo(root.visit, event, payload);
}

function offerTo(visit: Visit, event: EventName, payload: unknown): boolean {
  if (visit.records?.firstPart && offerToAll(childrenOf(visit), event, payload)) return true;
  const rules = planOf(visit.machine.graph, visit.node)?.events.get(event);
  if (rules === undefined) return false;
  for (let index = 0; index < rules.length; index++)
    if (take(rules[index] as Rule, visit, payload)) return true;
  return false;
}

function offerToAll(regions: readonly Visit[], event: EventName, payload: unknown): boolean {
  let taken = false;
  for (const [index, region] of regions.entries()) {
    const held = heldOf(region.machine);
    if (held) {
      // A region's async exit holds the whole tree. The others get the event after its arrival.
      postpone(held, regions.slice(index), event, payload);
      break;
    }
    if (offerTo(region, event, payload)) taken = true;
  }
  return taken;
}

function postpone(
  held: Visit,
  regions: readonly Visit[],
  event: EventName,
  payload: unknown,
): void {
  const records = recordsOf(held);
  const earlier = records.sequel;
  records.sequel = () => {
    earlier?.();
    offerToAll(regions, event, payload);
  };
}

function take(rule: Rule, visit: Visit, payload: unknown): boolean {
  const { action } = rule;
  if (action) {
    if (!holds(rule, visit, payload)) return false;
    runCallback(withPayload(action, payload), visit);
    return true;
  }
  const to = acceptedTarget(rule, visit, payload);
  if (to) fire(rule, visit, new Visit(visit.machine, to, payload));
  return !!to;
}

function withPayload(
  action: NonNullable<Rule['action']>,
  payload: unknown,
): (visit: Visit) => unknown {
  return (visit) => action(visit, payload);
}

function reportMiss(visit: Visit, event: EventName, payload: unknown): void {
  const { machine } = visit;
  extensionOf(machine.graph)?.records.book?.onMissed?.(machine, event, payload);
  for (const child of childrenOf(visit)) reportMiss(child, event, payload);
}
