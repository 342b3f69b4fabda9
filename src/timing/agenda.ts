// What a tree is waiting for. Each extra answers for its own part.
import { childrenOf } from '../nest/internal.js';
import {
  departuresOf,
  holdOf,
  inStep,
  isAsleep,
  momentsOf,
  partsOf,
  rootOf,
  type Machine,
  type Runnable,
  type StateId,
  type Types,
  type Visit,
} from '../seam/index.js';
import { isPaused } from '../stack/internal.js';
import { planWaits } from './wait.js';

/** Inside a step, as it calls the guards of timers that are due. `next` may be `Infinity`. */
export function agendaOf(root: Machine): { next: number; needsTicks: boolean } {
  const agenda = {
    next: Infinity,
    needsTicks: false,
    add(timeLeft: number): void {
      agenda.next = Math.min(agenda.next, Math.max(timeLeft, 0));
    },
  };
  for (const departure of departuresOf(root)) planWaits(departure, agenda);
  forEachActive(root, (visit) => {
    if (partsOf(visit.node.update).some((hook) => !hook.isIdle?.(visit as never)))
      agenda.needsTicks = true;
    momentsOf(visit.machine.graph).planning?.(visit, agenda);
  });
  return agenda;
}

/** Goes through the visits that a tick reaches, in its order. The action may change their states. */
export function forEachActive(machine: Machine, action: (visit: Visit) => void): void {
  if (!machine.visit || isPaused(machine.visit) || holdOf(machine)) return;
  action(machine.visit);
  for (const child of childrenOf(machine.visit)) forEachActive(child, action);
}

/**
 * The time to a tree's next deadline: an `after` rule, a wait, a step of a sequence or a cooldown.
 * It is 0 if one is overdue, a `when` rule holds or the machine has yet to start, and `undefined` if
 * there is none.
 */
export function dueIn<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
): number | undefined {
  const root = rootOf(machine);
  let next = 0;
  const noteRule = (): boolean => {
    next = 0;
    return false;
  };
  if (!isAsleep(root))
    inStep(root, () => {
      next = agendaOf(root).next;
      forEachActive(root, (visit) =>
        momentsOf(visit.machine.graph).polling?.(visit, noteRule, true),
      );
    });
  return next < Infinity ? next : undefined;
}
