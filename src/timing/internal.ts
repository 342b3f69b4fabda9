// What other extras may know of cooldowns, buffers and the tree's clock.
export { countDownOn, timeSpent, treeAges } from './ages.js';
export { buffers, keptEvents } from './buffer.js';
export { coolDown, cooldowns, coolingIn, coolingLeft } from './cooldown.js';
