import { contestsOf } from '../../strategy/internal.js';
import type { MachineKeeper } from '../keeper.js';

export const strategy: MachineKeeper = {
  capture(machine, writer) {
    const contests = contestsOf(machine.graph).map((contest) => {
      const { rest, standings } = contest.boardOf(machine, contest);
      return {
        rest,
        standings: standings.map(({ strategy, score, weight, baseline = null }) => ({
          state: writer.nameOf(strategy.node),
          score,
          weight,
          baseline,
        })),
      };
    });
    return contests.length ? { contests } : undefined;
  },
  fit({ contests }, { level, status, parts }) {
    if (!contests?.length) return;
    // A standing belongs to its state, in whichever call of `strategies` that is now.
    const left = contests.flatMap(({ rest, standings }) =>
      standings.map((saved) => ({ saved, rest, node: level.find(saved.state)?.node })),
    );
    parts.push((machine) => {
      for (const contest of contestsOf(machine.graph)) {
        const board = contest.boardOf(machine, contest);
        for (const standing of board.standings) {
          const index = left.findIndex(({ node }) => node === standing.strategy.node);
          for (const { saved, rest } of index < 0 ? [] : left.splice(index, 1)) {
            board.rest = rest;
            standing.score = saved.score;
            standing.weight = saved.weight;
            if (status === 'running') standing.baseline = saved.baseline ?? undefined;
          }
        }
      }
    });
  },
};
