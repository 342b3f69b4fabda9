import { rootOf, type Runnable, type StateId, type Types } from '../seam/index.js';
import { captureTree } from './capture.js';
import type { Snapshot } from './format.js';

/** All that the library knows about a machine and its children, as plain JSON. Not the context. */
export function save<S extends StateId, T extends Types>(machine: Runnable<S, T>): Snapshot {
  return captureTree(rootOf(machine));
}
