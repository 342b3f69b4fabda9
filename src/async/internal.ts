// What other extras may know of preconditions and tasks.
export { checksOn, hasNamedCheck } from './preconditions.js';
export { taskEdgesOf } from './task-run.js';
