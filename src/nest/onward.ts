// How a change reaches beyond its own machine: up to one around it, and on down to the children.
import { Order, Slot, change, type Extra, type Visit } from '../seam/index.js';
import type { Region } from './tree.js';

/** The region that is not to start as usual, and the visit that it starts in instead. */
export const onward = /* @__PURE__ */ new Slot<Visit, { region: Region; next: Visit }>();

/** For the graph of a visit that jumps out of its machine: it leaves with the visit around it. */
export const outward: Extra = {
  order: Order.Child,
  diverts(visit, next, cause) {
    if (!next || next.machine === visit.machine) return undefined;
    if (next.machine.visit) change(next.machine.visit, next, cause);
    return true;
  },
};
