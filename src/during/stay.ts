// A stay: what one call of `during` has open on one machine, from its `begin` to its exit.
import {
  Slot,
  checkHook,
  followIfPromise,
  hasEnded,
  quote,
  type Hook,
  type Machine,
  type StateId,
  type Visit,
} from '../seam/index.js';
import { pausedIn } from '../stack/internal.js';

/** One call of `during`. */
export interface Binding {
  readonly covers: (state: StateId) => boolean;
  /** For several states, a stay outlasts its first visit. */
  readonly spansVisits: boolean;
  readonly begin: Hook;
  /** Set by `clear()`, which takes its hooks away. */
  isDropped?: true;
}

/** What `begin` may return. Its functions are called as its methods. */
interface StayHooks {
  readonly update?: ((visit: Visit) => unknown) | undefined;
  readonly exit?: ((departure: Visit) => unknown) | undefined;
}

export interface Stay {
  /** Empty if `begin` has failed, so that it is not tried again on every tick. */
  hooks: StayHooks;
  /** The latest visit that the stay has been in. */
  visit: Visit;
  controller: AbortController | undefined;
}

export const stays = /* @__PURE__ */ new Slot<Machine, Map<Binding, Stay>>();

/** The binding's stay on a visit's machine, which begins now if none is open. */
export function stayFor(binding: Binding, visit: Visit): Stay {
  const open = stays.get(visit.machine) ?? stays.set(visit.machine, new Map<Binding, Stay>());
  let stay = open.get(binding);
  if (stay === undefined) {
    stay = { hooks: {}, visit, controller: undefined };
    open.set(binding, stay);
    beginStay(binding, stay);
  }
  stay.visit = visit;
  // A tick that is under way at `clear()` still runs the hooks that it began with.
  if (binding.isDropped) stay.hooks = { exit: stay.hooks.exit };
  return stay;
}

function beginStay(binding: Binding, stay: Stay): void {
  const { visit } = stay;
  const { machine, node } = visit;
  const result = binding.begin((binding.spansVisits ? scopeOf(binding, stay) : visit) as never);
  if (followIfPromise(machine, result, visit)) {
    throw machine.graph.error(
      'invalid-hook',
      `the function of during() is async in ${quote(node.name)}, but must return its hooks at once. Move the waiting to enter.`,
    );
  }
  const hooks = (typeof result === 'function' ? { exit: result } : Object(result)) as StayHooks;
  // The exit first, which is owed even if the update is no good.
  for (const name of ['exit', 'update'] as const) {
    const hook = hooks[name];
    if (!hook) continue;
    checkHook(machine.graph, `the ${name} that during() returned in ${quote(node.name)}`, hook);
    stay.hooks = { ...stay.hooks, [name]: hook.bind(hooks) };
  }
}

/** What `begin` gets for several states: the parts of the first visit that stay true. */
function scopeOf(binding: Binding, stay: Stay): object {
  const { machine, context, state, data, from } = stay.visit;
  return {
    machine,
    context,
    state,
    data,
    from,
    get signal(): AbortSignal {
      stay.controller ??= new AbortController();
      if (stays.get(machine)?.get(binding) !== stay) stay.controller.abort();
      return stay.controller.signal;
    },
  };
}

/** Whether a stay goes on after a visit has ended: in the next state, or in one on the stack. */
export function goesOn(binding: Binding, machine: Machine, to: StateId | undefined): boolean {
  const isCovered = (visit: Visit): boolean => !hasEnded(visit) && binding.covers(visit.state);
  return (
    binding.spansVisits &&
    ((to !== undefined && binding.covers(to)) || pausedIn(machine).some(isCovered))
  );
}

/** Ends the binding's stay, if one is open, and returns what its exit does. */
export function endStay(binding: Binding, departure: Visit): unknown {
  const open = stays.get(departure.machine);
  const stay = open?.get(binding);
  open?.delete(binding);
  stay?.controller?.abort();
  return stay?.hooks.exit?.(departure);
}
