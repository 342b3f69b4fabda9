// A hook may fail before the caller of `attempt` can ask `settled()`, so its error is kept for that.
import { Order, Slot, attach, leaveUnhandled, type Extra, type Machine } from '../seam/index.js';
import type { Attempt } from './underway.js';

/**
 * How many turns of the promise queue the caller has, after the attempt has settled. A timer would
 * outlast the host's report of an unhandled rejection, and would never end among fake timers.
 */
const TURNS_TO_ASK = 100;

interface Keeping {
  /** The attempts that are changing, or have only just settled, and the machine of the latest. */
  attempts: number;
  machine?: Machine;
  readonly errors: unknown[];
}

/** On a root. */
const keepings = /* @__PURE__ */ new Slot<Machine, Keeping>();

const keeping: Extra = {
  order: Order.Attempt,
  unclaimed(root, error) {
    const kept = keepings.get(root);
    if (!kept?.attempts) return undefined;
    kept.errors.push(error);
    return true;
  },
  settling(machine) {
    const kept = keepings.get(machine.root);
    if (!kept?.errors.length || ![machine.root, kept.machine].includes(machine)) return undefined;
    const errors = kept.errors.splice(0);
    // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors -- It is the user's.
    return Promise.reject(errors.length > 1 ? new AggregateError(errors) : errors[0]);
  },
};

/** From now until a moment after an attempt has settled, keeps the errors that nobody takes. */
export async function keepErrorsOf(attempt: Attempt): Promise<void> {
  const { machine } = attempt.next;
  const { root } = machine;
  const kept = keepings.get(root) ?? keepings.set<Keeping>(root, { attempts: 0, errors: [] });
  kept.attempts++;
  kept.machine = machine;
  attach(root.graph, keeping);
  await attempt.outcome;
  for (let turn = 0; turn < TURNS_TO_ASK; turn++) await Promise.resolve();
  if (!--kept.attempts) kept.errors.splice(0).forEach(leaveUnhandled);
}
