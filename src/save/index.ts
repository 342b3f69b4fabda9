import {
  machineOf,
  request,
  type Job,
  type Machine,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';
import { captureTree } from './capture.js';
import type { Snapshot } from './format.js';
import { replaceAll } from './restore.js';
import { verify } from './verify.js';

export type { Json, MachineDetails, SavedVisit, Snapshot } from './format.js';

/** All that the library knows about a machine and its children, as plain JSON. Not the context. */
export function save<S extends StateId, T extends Types>(machine: Runnable<S, T>): Snapshot {
  return captureTree(rootOf(machine));
}

/**
 * Puts a machine of the same description where a snapshot was taken. It runs no hooks, unless
 * `enter` asks for the old states' exit hooks and the new ones' enter hooks. A bad snapshot is
 * refused whole, with an `FSMError`.
 */
export function restore<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  snapshot: unknown,
  { enter = false }: { enter?: boolean } = {},
): void {
  const root = rootOf(machine);
  verify(root.graph, snapshot);
  const job: Job = () => {
    replaceAll(root, snapshot, enter);
  };
  job.urgent = true;
  request(root, job);
}

function rootOf(machine: unknown): Machine {
  const root = machineOf(machine);
  if (root.root !== root)
    throw root.graph.error('invalid-nesting', 'is nested. Save and restore its root.');
  return root;
}
