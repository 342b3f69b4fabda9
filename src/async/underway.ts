// Tells a task or an attempt how its change ends, which an async exit may put off or a stop undo.
import { Order, Slot, type Cause, type Extra, type Machine } from '../seam/index.js';

/** The cause of such a change. */
export interface Followed extends Cause {
  end(hasArrived: boolean): void;
}

/** From when the change begins until it arrives. In a paused state it has yet to begin. */
export const underway = /* @__PURE__ */ new Slot<Machine, Followed>();

export const following: Extra = {
  order: Order.Async,
  diverts(visit, _next, cause) {
    if ('end' in cause) underway.set(visit.machine, cause as Followed);
    return undefined;
  },
  changed(machine, _from, cause) {
    endChange(machine, cause);
  },
  forget: endChange,
};

function endChange(machine: Machine, cause: Cause): void {
  const begun = underway.get(machine);
  underway.set(machine, undefined);
  begun?.end(begun === cause);
}
