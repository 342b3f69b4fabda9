export { dueIn } from './agenda.js';
export { buffer } from './buffer.js';
export { cooldown, cooldownLeft } from './cooldown.js';
export { fastForward } from './fast-forward.js';
export { realtime } from './realtime.js';
export { wait } from './wait.js';
