// What other extras may know of preconditions.
export { checksOn, hasNamedCheck } from './preconditions.js';
