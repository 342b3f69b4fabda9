// What other extras may know of strategies.
export {
  contestsOf,
  scoreboardOf,
  scoreboards,
  type Contest,
  type Scoreboard,
  type Standing,
} from './contest.js';
