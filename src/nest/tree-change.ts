import {
  checkHook,
  holdOf,
  machineOf,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';
import { pathsOf } from './paths.js';
import { watch } from './watch.js';

/**
 * Tells `listener` once after each step in which a state of the machine, or of one inside it, has
 * changed. It gets what `activePaths` gives. Returns the function that unsubscribes.
 */
export function onTreeChange<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  listener: (paths: NoInfer<[S, ...StateId[]]>[]) => unknown,
): () => void;
export function onTreeChange(source: unknown, listener: (paths: never) => unknown): () => void {
  const machine = machineOf(source);
  checkHook(machine.graph, 'the listener', listener);
  let told = JSON.stringify(pathsOf(machine));
  return watch(machine, () => {
    const paths = pathsOf(machine);
    const text = JSON.stringify(paths);
    // The same paths are news after a `reenter`, but not while a change only waits for its exit.
    if (text === told && (holdOf(machine) || !machine.running)) return undefined;
    told = text;
    return listener(paths as never);
  });
}
