import type { Graph, Machine, Node, StateId, Visit } from '../seam/index.js';

/** The states that a machine's snapshot names, and that a new machine may not know. */
export function undeclaredIn(machine: Machine, visits: readonly Visit[]): StateId[] {
  const { graph } = machine;
  const found: StateId[] = [];
  if (graph.closed) return found;
  consider(graph, machine.origin, found);
  for (const { node, from, records } of visits) {
    consider(graph, node, found);
    if (records?.paused) for (const { next } of records.paused) consider(graph, next.node, found);
    if (from !== undefined) consider(graph, graph.nodes.get(from), found);
  }
  // During an async exit, that is what the destination comes from.
  consider(graph, machine.visit?.node, found);
  return found;
}

function consider(graph: Graph, node: Node | undefined, found: StateId[]): void {
  if (node && !isDeclared(graph, node) && !found.includes(node.id)) found.push(node.id);
}

/** Whether any machine of this description is sure to know the state. */
function isDeclared({ template, initial }: Graph, node: Node): boolean {
  if (node === initial) return true;
  const { rules, regions, section, cooldown, retired } = node.records ?? {};
  if (retired) return false;
  const hasOwnHooks = (['enter', 'update', 'exit'] as const).some(
    (moment) => node[moment].length > template[moment].length,
  );
  return (
    hasOwnHooks ||
    !!rules?.length ||
    !!regions?.length ||
    cooldown !== undefined ||
    section?.standing === 'named'
  );
}
