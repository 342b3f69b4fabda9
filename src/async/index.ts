export { attempt } from './attempt.js';
export { onTransition, precondition } from './edges.js';
export type { Outcome } from './outcome.js';
export { reached, type Arrival } from './reached.js';
export { task } from './task.js';
