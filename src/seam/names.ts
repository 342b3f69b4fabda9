import type { Graph } from '../core/graph.js';
import type { StateId } from '../core/type-helpers.js';

/** A state as people write it: a string as it is, a number by its name in the `states` enum. */
export function nameOf(graph: Graph, id: StateId): string {
  const { states } = graph.options;
  if (typeof id === 'string' || !states || Array.isArray(states)) return String(id);
  // A numeric enum maps its values back to their names. An `as const` object has to be searched.
  const name = states[id];
  if (typeof name === 'string' && states[name] === id) return name;
  return Object.keys(states).find((key) => states[key] === id) ?? String(id);
}

/** The state that an object's key stands for, which for `'0'` may be `0`. */
export function idForKey(graph: Graph, key: string): StateId {
  const number = Number(key);
  if (graph.nodes.has(key) || String(number) !== key || !Number.isFinite(number)) return key;
  const known = [...graph.nodes.keys()];
  return known.length && known.every((id) => typeof id === 'string') ? key : number;
}
