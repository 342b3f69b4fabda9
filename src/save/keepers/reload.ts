// The states that a reload has taken out of their chart.
import { isDropped, isStranded, retire, setStranded } from '../../chart/internal.js';
import type { MachineKeeper, VisitKeeper } from '../keeper.js';

/** They are written down with the undeclared states. */
export const retirement: MachineKeeper = {
  fit({ retired }, { level, parts }) {
    for (const state of retired ?? []) {
      const id = level.find(state)?.id;
      parts.push(({ graph }) => {
        if (id !== undefined && !graph.nodes.has(id)) retire(graph, id);
      });
    }
  },
};

export const stranding: VisitKeeper = {
  capture(visit) {
    const stranded = isStranded(visit);
    return stranded || isDropped(visit.node) ? { stranded } : undefined;
  },
  fit({ stranded }, { place, parts }) {
    // Under a new name, the state has not left the chart after all.
    if (stranded === undefined || (place.name !== place.id && place.name !== place.node.name))
      return;
    parts.push((visit) => {
      setStranded(visit, stranded);
    });
  },
};
