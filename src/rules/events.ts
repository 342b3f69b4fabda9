// The way of an event through a tree.
import { childrenOf, families, parentOf } from '../nest/internal.js';
import {
  CALLBACK,
  Slot,
  latestVisit,
  momentsOf,
  passes,
  quote,
  runHook,
  travel,
  type Graph,
  type Hook,
  type Machine,
  type Message,
  type Visit,
} from '../seam/index.js';
import { isPaused } from '../stack/internal.js';
import { judge } from './judge.js';
import { planOf, type Rule } from './plan.js';

/** Set on a visit by its `send`, so that a timer can tell that its callback has sent an event. */
export const senders = /* @__PURE__ */ new Slot<Visit, true>();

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
  if (families.get(visit)?.offer(offer, message)) return true;
  const rules = planOf(visit.machine.graph, visit.node).events.get(message.event);
  if (rules === undefined) return false;
  for (let index = 0; index < rules.length; index++)
    if (take(rules[index] as Rule, visit, message.payload)) return true;
  return false;
}

function take(rule: Rule, visit: Visit, payload: unknown): boolean {
  const { callback, guard } = rule;
  if (callback && passes(guard, visit, payload)) {
    runCallback(callback, visit, payload);
    return true;
  }
  const verdict = callback ? 'guard' : judge(rule, visit, payload);
  if (typeof verdict === 'string') momentsOf(visit.machine.graph).skipped?.(visit, rule, verdict);
  else travel(verdict, visit, rule, payload, undefined, true);
  return typeof verdict !== 'string';
}

function runCallback(callback: Hook, visit: Visit, payload: unknown): void {
  runHook((scope) => callback(scope, payload as never), visit, CALLBACK);
}

function reportMiss(machine: Machine, message: Message): void {
  momentsOf(machine.graph).missed?.(machine, message);
  for (const child of childrenOf(machine.visit)) reportMiss(child, message);
}
