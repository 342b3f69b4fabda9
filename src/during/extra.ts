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
import { endStay, stays, type Binding } from './stay.js';

export const bindings = /* @__PURE__ */ new Slot<Graph, readonly Binding[]>();

export const staying: Extra = {
  order: Order.During,
  leaving(visit, next) {
    for (const binding of stays.get(visit.machine)?.keys() ?? []) {
      if (binding.isDropped && binding.covers(visit.state)) exitApart(binding, visit, next);
    }
  },
  changed(machine) {
    if (!machine.running) endAll(machine);
  },
  discarded: endAll,
  clearing(graph) {
    for (const binding of bindings.get(graph) ?? []) binding.isDropped = true;
  },
};

function endAll(machine: Machine): void {
  for (const [binding, { visit }] of stays.get(machine) ?? []) exitApart(binding, visit, undefined);
}

/** Runs a stay's exit as the only exit hook of a departure. */
function exitApart(binding: Binding, visit: Visit, next: Visit | undefined): void {
  runExitHooks(visit, next, (departure) => endStay(binding, departure));
}
