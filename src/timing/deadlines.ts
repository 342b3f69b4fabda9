import { childrenOf } from '../nest/internal.js';
import {
  checkDuration,
  holdOf,
  inStep,
  isAsleep,
  isInStep,
  isStopped,
  quote,
  rootOf,
  type Machine,
  type Runnable,
  type StateId,
  type Types,
  type Visit,
} from '../seam/index.js';
import { isPaused, pausedIn } from '../stack/internal.js';
import { TOLERANCE } from '../targets/internal.js';
import { agendaOf, tickedVisitsOf } from './agenda.js';
import { coolings, dropExpired } from './cooldown.js';
import { creditWaits } from './credit.js';
import { turns } from './wait.js';

const DEADLINE_LIMIT = 100_000;

/**
 * The time to a tree's next deadline: an `after` rule, a wait, a step of a sequence or a cooldown.
 * It is 0 if one is overdue or the machine has yet to start, and `undefined` if there is none.
 */
export function dueIn<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
): number | undefined {
  const next = nextDeadline(rootOf(machine));
  return next < Infinity ? next : undefined;
}

/**
 * Lets time pass in ticks that each end at a deadline, so that a chain of timers fires in order.
 * Returns 0, or the time that is left if it has to stop for a promise.
 *
 * @example
 * hydrate(order, row);
 * fastForward(order, secondsSince(row.savedAt));
 */
export function fastForward<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  duration: number,
): number {
  const root = rootOf(machine);
  let left = checkDuration(root.graph, 'the duration of fastForward()', duration);
  if (isInStep(root)) {
    const problem = 'fastForward() was called from its own hook or listener. Call it from outside.';
    throw root.graph.error('nested-update', problem);
  }

  for (let ticks = 0; !isStopped(root); ticks++) {
    const next = nextDeadline(root);
    if (holdOf(root) && next === Infinity) return left;
    if (ticks > 0 && left === 0 && next > 0) break;
    const isAtDeadline = next <= left;
    if (isAtDeadline && ticks >= DEADLINE_LIMIT) throw loopError(root);
    // What rounding leaves over goes with the last deadline, and needs no tick of its own.
    const dt = left <= next * (1 + TOLERANCE) ? left : next;
    left -= dt;
    if (tickAwaitsPromise(root, dt)) return left;
  }
  return 0;
}

function nextDeadline(root: Machine): number {
  return isAsleep(root) ? 0 : (inStep(root, () => agendaOf(root).next) as number);
}

/** Ticks, and says whether that has ended a wait or begun an async enter hook. */
function tickAwaitsPromise(root: Machine, dt: number): boolean {
  const lastTurn = turns.get(root);
  const earlier = new Set(enteringIn(root));
  tickWhole(root, dt);
  return turns.get(root) !== lastTurn || enteringIn(root).some((visit) => !earlier.has(visit));
}

/**
 * A change or a push skips the rest of its tick. In a long one, that would cost a child all of the
 * time, so its cooldowns, and the child itself if it is only paused, get that afterwards.
 */
function tickWhole(root: Machine, dt: number): void {
  const visits = holdOf(root) ? [] : tickedVisitsOf(root);
  const times = visits.map(({ time }) => time);
  const rests = visits
    .flatMap(({ machine }) => coolings.get(machine) ?? [])
    .map((cooling) => ({ cooling, left: cooling.left - dt }));
  try {
    root.update(dt);
  } finally {
    // An async exit only puts the rest of the tick off.
    if (!holdOf(root)) {
      for (const { cooling, left } of rests) cooling.left = Math.min(cooling.left, left);
      visits.forEach((visit, index) => {
        if (!isPaused(visit) || visit.time !== times[index]) return;
        visit.time += dt;
        creditWaits(visit, dt);
      });
    }
    for (const { machine } of visits) dropExpired(machine, coolings.get(machine) ?? []);
  }
}

/** The visits of a tree, paused ones too, whose async enter hooks are running. */
function enteringIn(machine: Machine): Visit[] {
  const visits = machine.visit ? [...pausedIn(machine), machine.visit] : [];
  return [
    ...visits.filter(({ entering }) => entering),
    ...visits.flatMap(childrenOf).flatMap(enteringIn),
  ];
}

function loopError(root: Machine): Error {
  return root.graph.error(
    'loop',
    `fastForward() met over 100,000 deadlines, the last in ${quote(root.visit?.node.name)}. Use a shorter duration, or longer delays.`,
  );
}
