// Ends the stays that no exit hook will: after `clear()`, at a restore, and at a stop in mid-change.
import {
  Order,
  Slot,
  runExitHooks,
  type Extra,
  type Graph,
  type Machine,
  type Visit,
} from '../seam/index.js';
import { endStay, goesOn, stays, type Plan } from './stay.js';

export const plans = /* @__PURE__ */ new Slot<Graph, readonly Plan[]>();

export const staying: Extra = {
  order: Order.During,
  leaving(visit, next) {
    for (const plan of stays.get(visit.machine)?.keys() ?? []) {
      if (plan.isDropped && plan.covers(visit.state) && !goesOn(plan, visit.machine, next?.state))
        exitApart(plan, visit, next);
    }
  },
  changed(machine) {
    if (!machine.running) endAll(machine);
  },
  discarded: endAll,
  clearing(graph) {
    for (const plan of plans.get(graph) ?? []) plan.isDropped = true;
  },
};

function endAll(machine: Machine): void {
  for (const [plan, { visit }] of stays.get(machine) ?? []) exitApart(plan, visit, undefined);
}

/** Runs a stay's exit as the only exit hook of a departure. */
function exitApart(plan: Plan, visit: Visit, next: Visit | undefined): void {
  runExitHooks(visit, next, (departure) => endStay(plan, departure));
}
