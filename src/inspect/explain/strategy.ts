// How a strategy stands, by the scores as they were last computed.
import { formatTime as formatNumber } from '../../reasons/internal.js';
import { allRules, type Rule } from '../../rules/internal.js';
import { GO, quote, whyClosed, type Node, type Visit } from '../../seam/index.js';
import {
  contestsOf,
  findScoreboard,
  type Scoreboard,
  type Standing,
} from '../../strategy/internal.js';
import { isNothing } from '../../targets/internal.js';

const CONDITION = 'when it has the best score';

/** `visit` is the current one, if the rule leads out of that. */
export function strategyInWords(rule: Rule, to: Node, visit: Visit | undefined): string {
  const board = visit && boardFor(rule, visit);
  if (!board?.standings.some(({ score }) => score !== 0) || !visit) return CONDITION;

  const standingOf = (node: Node): Standing =>
    board.standings.find(({ strategy }) => strategy.node === node) as Standing;
  const own = standingOf(to);
  const current = standingOf(visit.node);
  const leader = board.standings
    .filter(({ strategy }) => !whyClosed(visit.machine, visit.node, strategy.node, GO))
    .reduce((best, other) => (valueOf(other) > valueOf(best) ? other : best), current);
  const value = formatNumber(valueOf(own));
  if (leader !== own) {
    const rival = `${quote(leader.strategy.node.name)} has ${formatNumber(valueOf(leader))}`;
    return `${CONDITION}: it has ${value}, and ${rival}`;
  }
  const waits = waitsOf(board, own, current, visit).join(', and for ') || 'the next update';
  return `${CONDITION}: it leads with ${value}, and waits for ${waits}`;
}

/** Each call of `strategies` adds one rule and one contest, so their places match. */
function boardFor(rule: Rule, { machine }: Visit): Scoreboard | undefined {
  const rules = allRules(machine.graph).filter(({ kind }) => kind === 'strategy');
  const contest = contestsOf(machine.graph)[rules.indexOf(rule)];
  return contest && findScoreboard(machine, contest);
}

function valueOf({ score, weight }: Standing): number {
  return score * weight;
}

function waitsOf(board: Scoreboard, leader: Standing, current: Standing, visit: Visit): string[] {
  const { margin, threshold, every } = board.contest;
  const { minTime } = current.strategy;
  const name = quote(visit.node.name);
  const waits: string[] = [];
  if (!isNothing(minTime - visit.time, minTime))
    waits.push(`the minTime of ${name}, with ${formatNumber(minTime - visit.time)} left`);
  if (valueOf(leader) <= valueOf(current) + margin) {
    const lead = formatNumber(valueOf(leader) - valueOf(current));
    waits.push(`its lead of ${lead} over ${name} to pass the margin of ${formatNumber(margin)}`);
  }
  if (valueOf(leader) < threshold)
    waits.push(`its score to reach the threshold of ${formatNumber(threshold)}`);
  if (!isNothing(board.rest, every))
    waits.push(
      `the next scoring (every ${formatNumber(every)}), with ${formatNumber(board.rest)} left`,
    );
  return waits;
}
