import { addRule } from '../rules/internal.js';
import {
  attach,
  checkDuration,
  checkHook,
  checkObject,
  declare,
  graphOf,
  idForKey,
  machineOf,
  optionsOf,
  quote,
  type Describable,
  type Graph,
  type Plain,
  type Public,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';
import { ComputedTarget } from '../targets/internal.js';
import {
  contests,
  contestsOf,
  findChallenger,
  scoreboardOf,
  type Contest,
  type Strategy as Entry,
} from './contest.js';
import { competing, resting } from './extra.js';

/** How much a machine wants to be in one state: a score, or a score with settings. */
export type Strategy<S extends StateId = StateId, T extends Types = Types> =
  | ((visit: Public.HookVisit<S, T>) => number)
  | {
      /** Gets the current visit, whichever strategy that belongs to. */
      score: (visit: Public.HookVisit<S, T>) => number;
      /** How well the agent is doing, from 0 to 1. Its change from entry to exit moves the weight. */
      feedback?: (visit: Public.HookVisit<S, T>) => number;
      /** Replaces the shared `minTime` for this strategy. */
      minTime?: number;
    };

/** What keeps a machine from flickering between strategies. */
export interface StrategyOptions {
  /** A challenger must lead by more than this. Default 0. */
  margin?: number;
  /** A strategy is followed for at least this long. Default 0. */
  minTime?: number;
  /** Scores are computed at most once in this time. Default 0. */
  every?: number;
  /** A challenger's `score × weight` must reach this. Default 0. */
  threshold?: number;
  /** The range that feedback keeps a weight in. Default `[0.3, 3]`. */
  weights?: readonly [min: number, max: number];
}

/** Makes the listed states compete: from any of them, the highest `score × weight` is entered. */
export function strategies<S extends StateId, T extends Types>(
  fsm: Describable<S, T>,
  table: NoInfer<Partial<Record<Plain<T, S>, Strategy<S, T>>>>,
  options: StrategyOptions = {},
): void {
  const graph = graphOf(fsm);
  const contest = readContest(graph, table, options);
  contests.set(graph, [...contestsOf(graph), contest]);
  attach(graph, competing);
  if (contest.every > 0) attach(graph, resting);

  const nodes = contest.strategies.map(({ node }) => node);
  const candidates = nodes.map((to) => ({ to }));
  addRule(graph, {
    kind: 'strategy',
    nodes,
    to: new ComputedTarget(candidates, (visit) => findChallenger(contest, visit)),
  });
}

/** Each strategy's weight, and its score as last computed: 0 if it was not scored. */
export function scoresOf<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
): { state: S; score: number; weight: number }[] {
  const self = machineOf(machine);
  return contestsOf(self.graph)
    .flatMap((contest) => scoreboardOf(self, contest).standings)
    .map(({ strategy, score, weight }) => ({ state: strategy.node.id as S, score, weight }));
}

function readContest(graph: Graph, table: object, options: StrategyOptions): Contest {
  const {
    margin = 0,
    minTime = 0,
    every = 0,
    threshold = 0,
    weights = [0.3, 3],
  } = optionsOf(graph, options);
  const refuse = (problem: string): Error => graph.error('invalid-argument', problem);
  checkDuration(graph, 'the option "every"', every);
  if (!Number.isFinite(margin) || margin < 0)
    throw refuse(`margin is ${quote(margin)}. Use a finite number >= 0.`);
  if (!Number.isFinite(threshold))
    throw refuse(`threshold is ${quote(threshold)}. Use a finite number.`);
  const [min, max] = weights;
  if (!(min >= 0 && min <= 1 && max >= 1))
    throw refuse(`weights is [${weights.join(', ')}]. Use [min, max] with 0 <= min <= 1 <= max.`);

  const drafts = Object.entries(
    checkObject(graph, 'the table', table) as Record<
      string,
      Partial<Entry> | Entry['score'] | undefined
    >,
  ).flatMap(([key, value]) => {
    if (value === undefined) return [];
    const {
      score,
      feedback,
      minTime: own = minTime,
    }: Partial<Entry> = typeof value === 'function' ? { score: value } : value;
    if (typeof score !== 'function' || (feedback && typeof feedback !== 'function')) {
      throw refuse(`strategy ${quote(key)} needs functions as its score and feedback.`);
    }
    for (const part of [score, feedback ?? score]) checkHook(graph, `strategy ${quote(key)}`, part);
    const id = idForKey(graph, key);
    graph.find(id);
    return [
      { id, score, feedback, minTime: checkDuration(graph, `the minTime of ${quote(key)}`, own) },
    ];
  });
  const entries = drafts.map(({ id, ...rest }) => ({ node: declare(graph.node(id)), ...rest }));
  const feedbackAt = new Map(
    entries.flatMap(({ node, feedback }, index) => (feedback ? [[node, index] as const] : [])),
  );
  return {
    strategies: entries,
    feedbackAt,
    margin,
    threshold,
    every,
    weights: [min, max],
    boardOf: scoreboardOf,
  };
}
