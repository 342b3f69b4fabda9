// What other extras may know of strategies.
export {
  contestsOf,
  findScoreboard,
  type Contest,
  type Scoreboard,
  type Standing,
} from './contest.js';
