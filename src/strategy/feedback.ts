import { pin, type Visit } from '../seam/index.js';
import { notANumber, scoreboardOf, type Contest, type Standing } from './contest.js';

/** Binds the hooks that add a strategy's gain or loss, between entry and exit, to its weight. */
export function bindFeedback(contest: Contest): void {
  const [min, max] = contest.weights;
  contest.strategies.forEach(({ node, feedback }, index) => {
    if (!feedback) return;
    const standingOf = ({ machine }: Visit): Standing =>
      scoreboardOf(machine, contest).standings[index] as Standing;
    const measure = (visit: Visit): number => {
      const value = feedback(visit);
      if (!Number.isFinite(value)) throw notANumber(visit, 'feedback', node, value);
      return clamp(value as number, 0, 1);
    };

    const enter = (visit: Visit): void => {
      standingOf(visit).baseline ??= measure(visit); // A restored machine brings its own.
    };
    const exit = (departure: Visit): void => {
      const standing = standingOf(departure);
      const { baseline } = standing;
      standing.baseline = undefined;
      if (baseline !== undefined)
        standing.weight = clamp(standing.weight + measure(departure) - baseline, min, max);
    };
    node.enter = [pin(enter), ...node.enter];
    node.exit = [pin(exit), ...node.exit];
  });
}

function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}
