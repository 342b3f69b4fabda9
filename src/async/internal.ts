// What other extras may know of preconditions.
export { checksOn } from './preconditions.js';
