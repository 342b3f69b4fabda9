export { buffer } from './buffer.js';
export { clock } from './clock.js';
export { cooldown, cooldownLeft } from './cooldown.js';
export { dueIn, fastForward } from './deadlines.js';
export { realtime } from './realtime.js';
export { wait } from './wait.js';
