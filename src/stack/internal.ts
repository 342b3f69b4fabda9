// What other extras may know of stacks.
export { defer, freeze, pause, putOnStack, resume } from './pause.js';
export { deferred, isPaused, pausedIn, unwoundStacks, type Deferred } from './state.js';
