export { attempt, type Outcome } from './attempt.js';
export { onTransition, precondition } from './edges.js';
export { reached, type Arrival } from './reached.js';
