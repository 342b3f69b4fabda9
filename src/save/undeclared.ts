import { isRetired } from '../chart/internal.js';
import {
  HOOK_NAMES,
  latestVisit,
  originOf,
  type Graph,
  type Machine,
  type Node,
  type StateId,
  type Visit,
} from '../seam/index.js';
import { changesOf } from './keepers/engine.js';
import { KEEPERS } from './keepers/index.js';

/** The states that a machine's snapshot names, and that a new machine may not know. */
export function undeclaredIn(machine: Machine, visits: readonly Visit[]): StateId[] {
  const { graph } = machine;
  const latest = latestVisit(machine);
  const found: StateId[] = [];
  if (graph.closed || !latest) return found;

  const consider = (node: Node | undefined): void => {
    if (node && !isDeclared(graph, node) && !found.includes(node.id)) found.push(node.id);
  };
  consider(originOf(machine));
  // During an async exit, the latest visit is not among them, but is where the top comes from.
  for (const visit of visits.includes(latest) ? visits : [...visits, latest]) {
    consider(visit.node);
    for (const { next } of changesOf(visit)) if (next.machine === machine) consider(next.node);
    if (visit.from !== undefined) consider(graph.nodes.get(visit.from));
  }
  return found;
}

/** Whether any machine of this description is sure to know the state. */
function isDeclared({ template, initial }: Graph, node: Node): boolean {
  if (node === initial) return true;
  if (isRetired(node)) return false;
  return (
    HOOK_NAMES.some((name) => node.hooks[name].length > template.hooks[name].length) ||
    KEEPERS.some((keeper) => keeper.declares?.(node))
  );
}
