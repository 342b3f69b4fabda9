import { quote, type StateId } from '../../seam/index.js';
import { contestsOf, type Contest } from '../../strategy/internal.js';
import { Fault, amount, finite, follow, list, object, or, type Check } from '../checks.js';
import type { Keeper } from '../keeper.js';

function checkOf(contest: Contest | undefined): Check {
  const state: Check = (saved, scope, owner, key) => {
    const id = follow(saved, scope, owner, key);
    if (!contest?.strategies.some(({ node }) => node.id === id))
      throw new Fault(`is for ${quote(id)}, which is no strategy of this machine`);
  };
  const standing = object({ state, score: finite, weight: amount, baseline: or(null, amount) });
  return object({ rest: amount, standings: list(standing) });
}

export const strategy: Keeper = {
  machine: {
    capture(machine) {
      const contests = contestsOf(machine.graph).map((contest) => {
        const { rest, standings } = contest.boardOf(machine, contest);
        return {
          rest,
          standings: standings.map(({ strategy, score, weight, baseline = null }) => ({
            state: strategy.node.id,
            score,
            weight,
            baseline,
          })),
        };
      });
      return contests.length ? { contests } : undefined;
    },
    checks: {
      contests: list((value, scope, all, index) =>
        checkOf(contestsOf(scope.graph)[index as number])(value, scope, all, index),
      ),
    },
    rebuild(machine, { contests }) {
      contestsOf(machine.graph).forEach((contest, index) => {
        const board = contest.boardOf(machine, contest);
        board.rest = contests[index]?.rest ?? 0;
        for (const standing of board.standings) {
          const id: StateId = standing.strategy.node.id;
          const saved = contests[index]?.standings.find(({ state }) => state === id);
          if (!saved) continue;
          standing.score = saved.score;
          standing.weight = saved.weight;
          standing.baseline = saved.baseline ?? undefined;
        }
      });
    },
  },
};
