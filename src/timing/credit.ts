// Gives a tree time without a tick, so that no hook runs. Its next tick then makes up for that.
import {
  Order,
  Slot,
  departuresOf,
  holdOf,
  momentsOf,
  type Extra,
  type Machine,
  type Visit,
} from '../seam/index.js';
import { tickedVisitsOf } from './agenda.js';
import { keptEvents } from './buffer.js';
import { coolings, dropExpired } from './cooldown.js';
import { clockTickOf, paces } from './stamps.js';
import { waits } from './wait.js';

/** The time that a visit has been given since its last tick. */
interface Credit {
  /** The visit's time before that, if there has been any. */
  timeBefore: number | undefined;
  /** The `dt` that its latest tick had. */
  dt: number;
}

const credits = /* @__PURE__ */ new Slot<Visit, Credit>();

/** Adds time to all that a tick would, but for a visit that has only just begun. */
export function credit(root: Machine, time: number, newcomer?: Visit): void {
  for (const kept of keptEvents.get(root)?.values() ?? []) kept.age += time;
  momentsOf(root.graph).credited?.(root, time);
  if (holdOf(root)) {
    for (const departure of departuresOf(root)) creditWaits(departure, time);
    return;
  }
  for (const visit of tickedVisitsOf(root)) {
    if (visit === newcomer) continue;
    const cooling = coolings.get(visit.machine) ?? [];
    for (const one of cooling) one.left -= time;
    dropExpired(visit.machine, cooling);
    creditWaits(visit, time);
    creditOf(visit).timeBefore ??= visit.time;
    visit.time += time;
  }
}

export function creditWaits(visit: Visit, time: number): void {
  for (const wait of waits.get(visit) ?? []) wait.elapsed += time;
}

function creditOf(visit: Visit): Credit {
  return credits.get(visit) ?? credits.set<Credit>(visit, { timeBefore: undefined, dt: 0 });
}

/** Moves a visit's credit from its time into its `dt`, so that its time stays the sum of those. */
export const repaying: Extra = {
  order: Order.Credit,
  spreads: true,
  beforeTick(machine) {
    const { root } = machine;
    const pace = paces.get(root);
    if (pace === undefined || holdOf(root)) return;
    const visit = machine.visit as Visit;
    const own = creditOf(visit);
    const timeBefore = own.timeBefore ?? visit.time;
    root.dt = own.dt = visit.time - timeBefore + (clockTickOf(root) ? root.dt : pace.fresh);
    visit.time = timeBefore;
    own.timeBefore = undefined;
  },
  afterUpdate(visit) {
    const own = credits.get(visit);
    if (own) visit.machine.root.dt = own.dt; // Its children have had theirs meanwhile.
  },
};
