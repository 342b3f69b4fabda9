import { catchUp, rootOf, type Runnable, type StateId, type Types } from '../seam/index.js';
import { captureTree } from './capture.js';
import type { Snapshot } from './format.js';

/**
 * All that the library knows about a machine and its children, as plain JSON. Not the context.
 * With `names`, numeric states are followed by their names, so that their enum may change.
 */
export function save<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  options?: { names?: boolean | undefined },
): Snapshot {
  const root = rootOf(machine);
  catchUp(root);
  return captureTree(root, !!options?.names);
}
