// What other extras may know of preconditions and tasks.
export { checksOn, hasNamedCheck } from './preconditions.js';
export { endedTasks, taskEdgesOf, tasksOf, type Task } from './task-run.js';
