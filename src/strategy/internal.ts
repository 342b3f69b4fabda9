// What other extras may know of strategies.
export { contestsOf, findScoreboard, type Scoreboard, type Standing } from './contest.js';
