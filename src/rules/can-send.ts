import { checkEvent, isActive } from '../events/internal.js';
import { currentChildrenOf } from '../nest/internal.js';
import {
  Visit,
  holdOf,
  inStep,
  isAsleep,
  machineOf,
  passes,
  type EventName,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';
import { judge } from './judge.js';
import { planOf } from './plan.js';
import type { NamedEvent, PayloadArgs } from './types.js';

/**
 * Whether a rule of the machine's tree would take the event now. During an async exit, none would.
 * It calls guards and weights, and nothing else.
 */
export function canSend<S extends StateId, T extends Types, Event extends string | number>(
  machine: Runnable<S, T>,
  name: NamedEvent<NoInfer<T>, Event>,
  ...payload: NoInfer<PayloadArgs<T, Event>>
): boolean;
export function canSend(source: unknown, name: EventName, payload?: unknown): boolean {
  const machine = machineOf(source);
  const { root, graph } = machine;
  checkEvent(graph, name);
  // One that has not started answers for its initial state, as `can` does.
  const top = isAsleep(machine) ? graph.initial && new Visit(machine, graph.initial) : root.visit;
  if (!top || holdOf(root) || !(isAsleep(machine) || isActive(machine))) return false;

  const wouldTake = (visit: Visit): boolean =>
    currentChildrenOf(visit).some((child) => child.visit && wouldTake(child.visit)) ||
    !!planOf(visit.machine.graph, visit.node)
      .events.get(name)
      ?.some((rule) =>
        rule.callback
          ? passes(rule.guard, visit, payload)
          : typeof judge(rule, visit, payload, true) !== 'string',
      );
  // In a step, so that what a guard throws is reported as it would be by `send`.
  return !!inStep(root, () => wouldTake(top));
}
