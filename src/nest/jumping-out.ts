import { Order, change, type Extra } from '../seam/index.js';

/** For the graph of a visit that jumps out of its machine: it leaves with the visit around it. */
export const jumpingOut: Extra = {
  order: Order.Child,
  diverts(visit, next, cause) {
    if (!next || next.machine === visit.machine) return undefined;
    if (next.machine.visit) change(next.machine.visit, next, cause);
    return true;
  },
};
