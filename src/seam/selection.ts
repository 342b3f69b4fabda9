// A user's choice of states, for the extras that keep it as a test and bind nothing to the states.
import { isExcept, type Except, type Graph, type Selection } from '../core/graph.js';
import type { StateId } from '../core/type-helpers.js';

/** Whether a selection also covers states that are named later. */
export function isWildcard(states: Selection): states is '*' | Except {
  return states === '*' || isExcept(states);
}

/** The states that a selection names: those that it covers, or for a wildcard those that it does not. */
export function namedIn(states: Selection): readonly StateId[] {
  if (states === '*') return [];
  const named = isExcept(states) ? states.except : states;
  return Array.isArray(named) ? (named as StateId[]) : [named as StateId];
}

/** Refuses a selection that names a bad state. Adds nothing. */
export function checkSelection(graph: Graph, states: Selection): void {
  for (const id of namedIn(states)) graph.find(id);
}

/** Adds the states that a selection names, and returns the test of whether it covers a state. */
export function coverOf(graph: Graph, states: Selection): (id: StateId) => boolean {
  const named = new Set(graph.select(namedIn(states)).map(({ id }) => id));
  const coversOthers = isWildcard(states);
  return (id) => named.has(id) !== coversOthers;
}
