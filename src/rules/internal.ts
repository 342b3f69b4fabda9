// What other extras may know of rules.
export { addRule, removeRules, type Draft } from './extra.js';
export { judge } from './judge.js';
export { allRules, ownRules, planOf, reaches, rulebookOf, timersOf, type Rule } from './plan.js';
export { actsOnce, drawnDelays, firedRules } from './timers.js';
