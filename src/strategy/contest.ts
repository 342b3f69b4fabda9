import {
  TOLERANCE,
  fail,
  isOpen,
  nameOf,
  quote,
  recordsOf,
  type Machine,
  type Node,
  type Visit,
} from '../seam/index.js';

export interface Strategy {
  readonly node: Node;
  readonly score: (visit: Visit) => unknown;
  readonly feedback: ((visit: Visit) => unknown) | undefined;
  readonly minTime: number;
}

/** One call of `strategies`. */
export interface Contest {
  readonly strategies: readonly Strategy[];
  readonly margin: number;
  readonly threshold: number;
  readonly every: number;
  readonly weights: readonly [min: number, max: number];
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
}

declare module '../core/records.js' {
  interface GraphRecords {
    contests?: readonly Contest[];
  }
  interface MachineRecords {
    scoreboards?: Scoreboard[];
  }
}

export function scoreboardOf(machine: Machine, contest: Contest): Scoreboard {
  const boards = (recordsOf(machine).scoreboards ??= []);
  for (const board of boards) if (board.contest === contest) return board;
  const standings = contest.strategies.map((strategy) => ({
    strategy,
    score: 0,
    weight: 1,
    baseline: undefined,
  }));
  const board = { contest, standings, rest: 0 };
  boards.push(board);
  return board;
}

/** Scores the strategies, if it is time to, and returns the one that beats the current one. */
export function findChallenger(contest: Contest, visit: Visit): Node | undefined {
  const board = scoreboardOf(visit.machine, contest);
  if (board.rest > contest.every * TOLERANCE) return undefined;
  board.rest = contest.every;

  let best: Node | undefined;
  let bestValue = -Infinity;
  let currentValue = -Infinity;
  let hasHadItsTime = true;
  for (const standing of board.standings) {
    const { node, minTime } = standing.strategy;
    const isCurrent = node === visit.node;
    if (isCurrent) hasHadItsTime = visit.time >= minTime * (1 - TOLERANCE);
    standing.score = 0;
    if (!(isCurrent || isOpen(visit, node)) || !rescore(standing, visit)) continue;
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
    const value = score(visit);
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
  const name = quote(nameOf(graph, node.id));
  return graph.error(
    'invalid-argument',
    `the ${what} of strategy ${name} is ${quote(value)}. Return a finite number.`,
  );
}

export function passTime({ machine }: Visit): void {
  const boards = machine.records?.scoreboards;
  if (boards) for (const board of boards) board.rest = Math.max(board.rest - machine.root.dt, 0);
}
