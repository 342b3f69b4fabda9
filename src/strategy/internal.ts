// What other extras may know of strategies.
export {
  contestsOf,
  findScoreboard,
  scoreboardOf,
  type Contest,
  type Scoreboard,
  type Standing,
} from './contest.js';
