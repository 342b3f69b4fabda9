export type { Json, MachineDetails, SavedVisit, Snapshot } from './format.js';
export { hydrate } from './hydrate.js';
export { restore } from './restore.js';
export { save } from './save.js';
