import {
  Order,
  Slot,
  Visit,
  attach,
  checkDuration,
  inStep,
  isAsleep,
  isInStep,
  momentsOf,
  quote,
  rootOf,
  type Extra,
  type Machine,
  type Node,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';
import { isNothing, leaping } from '../targets/internal.js';
import { agendaOf, forEachActive } from './agenda.js';
import { passTime } from './ages.js';
import { NewWork } from './new-work.js';

const DEADLINE_LIMIT = 100_000;

/** On a root: stands for its run, so that a leap that has waited can tell that another has begun. */
const runs = /* @__PURE__ */ new Slot<Machine, object>();

const restarting: Extra = {
  order: Order.Async,
  changed(machine, from, { kind }) {
    if (from === undefined || kind === 'restore') runs.set(machine, {});
  },
};

/**
 * Lets time pass in ticks that each end at a deadline, so that a chain of timers fires in order.
 * Time stands still for the async work that this sets off. Without any, it is done on returning.
 *
 * @example
 * hydrate(order, row);
 * await fastForward(order, secondsSince(row.savedAt));
 */
export async function fastForward<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  duration: number,
): Promise<void> {
  const root = rootOf(machine);
  let left = checkDuration(root.graph, 'the duration of fastForward()', duration);
  if (isInStep(root)) {
    const problem = 'fastForward() was called from its own hook or listener. Call it from outside.';
    throw root.graph.error('nested-update', problem);
  }

  const work = new NewWork(root);
  const passed = new Map<Machine, Set<Node>>();
  let ticks = 0;
  attach(root.graph, restarting);
  if (isAsleep(root)) root.start();
  while (root.running) {
    if (work.isUnderWay()) {
      const run = runs.get(root);
      await work.nextChange();
      if (runs.get(root) !== run) return;
    } else if (!takeWhenRules(root, passed)) {
      const { next } = inStep(root, () => agendaOf(root)) as { next: number };
      if (ticks > 0 && left === 0 && next > 0) return;
      if (ticks++ >= DEADLINE_LIMIT && next <= left) throw loopError(root);
      // What rounding leaves over, or lacks, goes with the last deadline.
      const isLast = isNothing(Math.abs(left - next), duration / 100);
      const time = isLast ? Math.max(left, next) : Math.min(left, next);
      left = isLast ? 0 : left - time;
      if (time > 0) passed.clear();
      leap(root, time);
    }
  }
}

/** Says whether a rule was taken. None leads back to a state that was `passed` at this instant. */
function takeWhenRules(root: Machine, passed: Map<Machine, Set<Node>>): boolean {
  let wasTaken = false;
  const poll = (visit: Visit): void =>
    momentsOf(visit.machine.graph).polling?.(visit, (to) => {
      const states = passed.get(visit.machine) ?? new Set();
      if (states.has(to)) return false;
      passed.set(visit.machine, states.add(visit.node).add(to));
      return (wasTaken = true);
    });
  inStep(root, () => {
    forEachActive(root, poll);
  });
  return wasTaken;
}

/** The time passes first, so that it reaches every child, whichever change cuts the tick short. */
function leap(root: Machine, time: number): void {
  passTime(root, time);
  leaping.set(root, true);
  try {
    root.update(0);
  } finally {
    leaping.set(root, undefined);
  }
}

function loopError(root: Machine): Error {
  return root.graph.error(
    'loop',
    `fastForward() met over 100,000 deadlines, the last in ${quote(root.visit?.node.name)}. Use a shorter duration, or longer delays.`,
  );
}
