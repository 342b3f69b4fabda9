import {
  hasDroppedStates,
  isDropped,
  isRetired,
  isStranded,
  retire,
  sections,
  setStranded,
} from '../../chart/internal.js';
import { latestVisit, originOf } from '../../seam/index.js';
import { flag, list, or, state } from '../checks.js';
import type { Keeper } from '../keeper.js';

export const reload: Keeper = {
  declares: (node) => sections.get(node)?.mention === 'named',
  machine: {
    capture(machine, { visits }) {
      const latest = latestVisit(machine);
      if (!latest || !hasDroppedStates(machine.graph)) return undefined;
      const { nodes } = machine.graph;
      const named = [...visits, latest].flatMap((visit) => [
        visit.node,
        nodes.get(visit.from as string),
        originOf(machine),
      ]);
      const retired = Array.from(new Set(named)).flatMap((node) =>
        node && isRetired(node) ? node.id : [],
      );
      return retired.length ? { retired } : undefined;
    },
    checks: { retired: or(undefined, list(state)) },
    rebuild({ graph }, { retired = [] }) {
      for (const id of retired) if (!graph.nodes.has(id)) retire(graph, id);
    },
  },
  visit: {
    capture(visit) {
      const stranded = isStranded(visit);
      return stranded || isDropped(visit.node) ? { stranded } : undefined;
    },
    checks: { stranded: or(undefined, flag) },
    rebuild(visit, { stranded }) {
      if (stranded !== undefined) setStranded(visit, stranded);
    },
  },
};
