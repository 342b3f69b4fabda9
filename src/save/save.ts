import { catchUp, rootOf, type Runnable, type StateId, type Types } from '../seam/index.js';
import { captureTree } from './capture.js';
import type { Snapshot } from './format.js';

/**
 * All that the library knows about a machine and its children, as plain JSON. Not the context.
 * It refuses an unfinished async enter hook or callback, and an open `during`. With `rerun`, such
 * hooks and stays begin again after a restore, and a callback does not.
 */
export function save<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  options?: { rerun?: boolean | undefined },
): Snapshot {
  const root = rootOf(machine);
  catchUp(root);
  return captureTree(root, !!options?.rerun);
}
