export { buffer } from './buffer.js';
export { clock } from './clock.js';
export { cooldown, cooldownLeft } from './cooldown.js';
export { wait } from './wait.js';
