// How strategies attach to the engine: the time between scorings, and feedback on their weights.
import { Order, ask, fail, holdOf, type Extra, type Visit } from '../seam/index.js';
import { contestsOf, notANumber, scoreboardOf, scoreboards, type Standing } from './contest.js';

export const competing: Extra = {
  order: Order.Strategy,
  beforeEnter(visit) {
    for (const [standing] of withFeedback(visit)) standing.baseline ??= measure(standing, visit); // A restored machine brings its own.
    return undefined;
  },
  leaving(visit) {
    for (const [standing, [min, max]] of withFeedback(visit)) {
      const { baseline } = standing;
      standing.baseline = undefined;
      const outcome =
        baseline === undefined ? undefined : measure(standing, visit.depart(undefined));
      if (baseline !== undefined && outcome !== undefined)
        standing.weight = clamp(standing.weight + outcome - baseline, min, max);
    }
  },
  forget(machine) {
    scoreboards.set(machine, undefined);
  },
};

/** Only for a graph with the option `every`. */
export const resting: Extra = {
  order: Order.Strategy,
  beforeTick(machine) {
    if (holdOf(machine)) return;
    for (let board = scoreboards.get(machine); board !== undefined; board = board.next)
      board.rest = Math.max(board.rest - (machine.visit as Visit).dt, 0);
  },
};

/** The standings of a visit's state that have feedback, each with the range of its weight. */
function withFeedback({ machine, node }: Visit): [Standing, readonly [number, number]][] {
  const found: [Standing, readonly [number, number]][] = [];
  for (const contest of contestsOf(machine.graph)) {
    const index = contest.feedbackAt.get(node);
    if (index !== undefined)
      found.push([scoreboardOf(machine, contest).standings[index] as Standing, contest.weights]);
  }
  return found;
}

function measure({ strategy: { feedback, node } }: Standing, visit: Visit): number | undefined {
  try {
    const value = feedback && ask(feedback, visit);
    if (!Number.isFinite(value)) throw notANumber(visit, 'feedback', node, value);
    return clamp(value as number, 0, 1);
  } catch (error) {
    fail(visit.machine, error);
    return undefined;
  }
}

function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}
