import {
  addHooks,
  attach,
  checkHook,
  coverOf,
  graphOf,
  isLive,
  isWildcard,
  pin,
  type Departure,
  type Describable,
  type Hook,
  type Nothing,
  type Public,
  type Selection,
  type StateId,
  type Types,
  type Visit,
} from '../seam/index.js';
import { bindings, staying } from './extra.js';
import { endStay, goesOn, stayFor, stays, type Binding } from './stay.js';

/**
 * Gives one stay in several states its own variables and its clean-up, as for a visit to one state.
 * It lasts while the machine goes among them, or has one of them on its stack, and its `signal`
 * aborts when all of that is over.
 */
// This form comes first, as `'*'` would pass for one state where any string is a state.
export function during<
  S extends StateId,
  T extends Types,
  K extends S = S,
  Except extends S = never,
>(
  fsm: Describable<S, T>,
  states: readonly K[] | '*' | { readonly except: readonly Except[] },
  begin: NoInfer<
    Begin<Public.Scope<S, T, Public.Selected<K, Except>>, S, T, Public.Selected<K, Except>>
  >,
): void;
/**
 * Gives each visit to a state its own variables and its clean-up. `begin` runs as an enter hook, and
 * may return `{ update, exit }`, or a function that is its exit. That exit runs exactly once.
 *
 * @example
 * during(player, 'dash', () => {
 *   const trail = new Trail();
 *   return { update: () => trail.add(body.x), exit: () => trail.fade() };
 * });
 */
export function during<S extends StateId, T extends Types, K extends S>(
  fsm: Describable<S, T>,
  state: K,
  begin: NoInfer<Begin<Public.HookVisit<S, T, K>, S, T, K>>,
): void;
export function during(fsm: unknown, states: Selection, begin: Hook): void {
  const graph = graphOf(fsm).noteEdit();
  checkHook(graph, 'the function of during()', begin);
  const spansVisits = isWildcard(states) || Array.isArray(states);
  const binding: Binding = { covers: coverOf(graph, states), spansVisits, begin };
  const hooks = {
    enter: pin((visit) => void stayFor(binding, visit)),
    update: pin((visit) => {
      // A visit that was restored or hydrated has not been entered, so its stay begins here.
      const { update } = stayFor(binding, visit).hooks;
      return isLive(visit) ? update?.(visit) : undefined;
    }),
    exit: pin((departure) =>
      goesOn(binding, departure.machine, (departure as Departure).to)
        ? undefined
        : endStay(binding, departure),
    ),
  };
  hooks.enter.begins = 'stay';
  hooks.update.isIdle = (visit: Visit) => {
    const stay = stays.get(visit.machine)?.get(binding);
    return stay !== undefined && !stay.hooks.update;
  };
  for (const node of graph.select(states)) addHooks(node, hooks);
  bindings.set(graph, [...(bindings.get(graph) ?? []), binding]);
  attach(graph, staying);
}

/** The function of `during`, which gets a `Given` and returns the hooks of its stay in `K`. */
type Begin<Given, S extends StateId, T extends Types, K extends S> = (
  given: Given,
) =>
  | Nothing
  | Public.Hooks<S, T, K>['exit']
  | (Pick<Public.Hooks<S, T, K>, 'update' | 'exit'> & { then?: never });
