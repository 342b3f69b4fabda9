// What other extras may know of cooldowns and buffers.
export { keptEvents } from './buffer.js';
export { coolingOf, coolings, cooldowns } from './cooldown.js';
export { paces, stamp, timeFor } from './stamps.js';
