import { isRetired } from '../chart/internal.js';
import {
  HOOK_NAMES,
  latestVisit,
  originOf,
  partsOf,
  type Graph,
  type Machine,
  type Node,
  type StateId,
  type Visit,
} from '../seam/index.js';
import { coolingIn } from '../timing/internal.js';
import { changesOf } from './keepers/engine.js';
import { KEEPERS } from './keepers/index.js';

/** The states that a machine's snapshot names, and that a new machine may not know. */
export function undeclaredIn(machine: Machine, visits: readonly Visit[]): StateId[] {
  const { graph } = machine;
  const latest = latestVisit(machine);
  const found: StateId[] = [];
  if (graph.isComplete || !latest) return found;

  noteIfUndeclared(found, graph, originOf(machine));
  // A cooldown runs on after a reload has taken its state away.
  for (const node of coolingIn(machine)) noteIfUndeclared(found, graph, node);
  for (const visit of visits) {
    noteStatesOf(found, visit);
    for (const { next } of changesOf(visit))
      if (next.machine === machine) noteIfUndeclared(found, graph, next.node);
  }
  // During an async exit, the latest visit is not among them, but is where the top comes from.
  if (visits.at(-1) !== latest) noteStatesOf(found, latest);
  return found;
}

function noteStatesOf(found: StateId[], visit: Visit): void {
  const { machine, node, from } = visit;
  const { graph } = machine;
  noteIfUndeclared(found, graph, node);
  if (from !== undefined) noteIfUndeclared(found, graph, graph.nodes.get(from));
}

function noteIfUndeclared(found: StateId[], graph: Graph, node: Node | undefined): void {
  if (!node || node === graph.initial || isDeclared(graph, node)) return;
  if (!found.includes(node.id)) found.push(node.id);
}

/** Whether the set-up names a state, so that any machine of this description knows it. */
function isDeclared({ template }: Graph, node: Node): boolean {
  if (isRetired(node)) return false;
  return (
    HOOK_NAMES.some((name) => partsOf(node[name]).length > partsOf(template[name]).length) ||
    KEEPERS.some((keeper) => keeper.declares?.(node))
  );
}
