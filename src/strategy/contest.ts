import {
  GO,
  Slot,
  ask,
  fail,
  quote,
  whyClosed,
  type Graph,
  type Machine,
  type Node,
  type Visit,
} from '../seam/index.js';
import { isNothing } from '../targets/internal.js';

export interface Strategy {
  readonly node: Node;
  readonly score: (visit: Visit) => unknown;
  readonly feedback: ((visit: Visit) => unknown) | undefined;
  readonly minTime: number;
}

/** One call of `strategies`. */
export interface Contest {
  readonly strategies: readonly Strategy[];
  /** The places of those that have feedback. */
  readonly feedbackAt: ReadonlyMap<Node, number>;
  readonly margin: number;
  readonly threshold: number;
  readonly every: number;
  readonly weights: readonly [min: number, max: number];
  /** `scoreboardOf`, for a snapshot, so that only a program with strategies bundles it. */
  readonly boardOf: typeof scoreboardOf;
}

/** One strategy's figures on one machine. */
export interface Standing {
  readonly strategy: Strategy;
  score: number;
  weight: number;
  /** Its feedback on entry, while it is being followed. */
  baseline: number | undefined;
}

/** One contest's figures on one machine. */
export interface Scoreboard {
  readonly contest: Contest;
  readonly standings: readonly Standing[];
  /** The time until the scores may be computed again. */
  rest: number;
  /** The machine's board for another contest. An array would cost each tick two cache misses. */
  readonly next: Scoreboard | undefined;
}

export const contests = /* @__PURE__ */ new Slot<Graph, readonly Contest[]>();
export const scoreboards = /* @__PURE__ */ new Slot<Machine, Scoreboard>();

export function contestsOf(graph: Graph): readonly Contest[] {
  return contests.get(graph) ?? [];
}

/** A machine's figures for a contest, if it has any yet. */
export function findScoreboard(machine: Machine, contest: Contest): Scoreboard | undefined {
  let board = scoreboards.get(machine);
  while (board !== undefined && board.contest !== contest) board = board.next;
  return board;
}

export function scoreboardOf(machine: Machine, contest: Contest): Scoreboard {
  return findScoreboard(machine, contest) ?? addScoreboard(machine, contest);
}

function addScoreboard(machine: Machine, contest: Contest): Scoreboard {
  const standings = contest.strategies.map((strategy) => ({
    strategy,
    score: 0,
    weight: 1,
    baseline: undefined,
  }));
  // `clear()` drops all contests at once, so if the latest board's is gone, so are the others'.
  const latest = scoreboards.get(machine);
  const next = latest && contestsOf(machine.graph).includes(latest.contest) ? latest : undefined;
  return scoreboards.set(machine, { contest, standings, rest: 0, next });
}

/** Scores the strategies, if it is time to, and returns the one that beats the current one. */
export function findChallenger(contest: Contest, visit: Visit): Node | undefined {
  const board = scoreboardOf(visit.machine, contest);
  if (!isNothing(board.rest, contest.every)) return undefined;
  board.rest = contest.every;

  let best: Node | undefined;
  let bestValue = -Infinity;
  let currentValue = -Infinity;
  let hasHadItsTime = true;
  const { standings } = board;
  for (let index = 0; index < standings.length; index++) {
    const standing = standings[index] as Standing;
    const { node, minTime } = standing.strategy;
    const isCurrent = node === visit.node;
    if (isCurrent) hasHadItsTime = isNothing(minTime - visit.elapsed, minTime);
    standing.score = 0;
    if (!isCurrent && whyClosed(visit.machine, visit.node, node, GO) !== undefined) continue;
    if (!rescore(standing, visit)) continue;
    const value = standing.score * standing.weight;
    if (isCurrent) {
      currentValue = value;
    } else if (value > bestValue) {
      best = node;
      bestValue = value;
    }
  }
  return hasHadItsTime &&
    bestValue >= contest.threshold &&
    bestValue > currentValue + contest.margin
    ? best
    : undefined;
}

/** Says whether there is a score. A strategy without one sits this round out. */
function rescore(standing: Standing, visit: Visit): boolean {
  const { score, node } = standing.strategy;
  try {
    const value = ask(score, visit);
    if (!Number.isFinite(value)) throw notANumber(visit, 'score', node, value);
    standing.score = value as number;
    return true;
  } catch (error) {
    fail(visit.machine, error);
    return false;
  }
}

export function notANumber(
  { machine: { graph } }: Visit,
  what: string,
  node: Node,
  value: unknown,
): Error {
  return graph.error(
    'invalid-argument',
    `the ${what} of strategy ${quote(node.name)} is ${quote(value)}. Return a finite number.`,
  );
}
