// What other extras may know of rules.
export { checkEvent, dispatch } from './events.js';
export { addRule, removeRules, type Draft } from './extra.js';
export {
  allRules,
  ownRules,
  planOf,
  reaches,
  rulebookOf,
  timedRulesOf,
  type Rule,
} from './plan.js';
export { actsOnce, drawnDelays, firedRules } from './timers.js';
export type { EventOf } from './types.js';
