// The option `names`, which lets a snapshot follow numeric states whose numbers have changed.
import type { Graph } from '../seam/index.js';

export type Names = Record<string, number>;

/** The numeric states by name, as the option `states` gives them. */
export function namesOf({ options: { states = {} } }: Graph): Names {
  const entries = Array.isArray(states) ? [] : Object.entries(states);
  return Object.fromEntries(entries.filter(([, id]) => typeof id === 'number')) as Names;
}

export function namesOut(graph: Graph): Names {
  const names = namesOf(graph);
  if (Object.keys(names).length) return names; // With any name, the option has named them all.
  const id = Array.from(graph.nodes.keys()).find((state) => typeof state === 'number');
  if (id === undefined) return names;
  throw graph.error(
    'invalid-argument',
    `cannot save by name: the state ${id} has none. Pass its enum, or an object of names, as the option "states".`,
  );
}

/** Today's number for a saved one, or `undefined` if its state is gone. */
export function renumber(saved: number, then: Names, now: Names): number | undefined {
  const kept = Object.keys(then).find((name) => then[name] === saved && Object.hasOwn(now, name));
  if (kept !== undefined) return now[kept];
  const isRenamed = Object.keys(now).some(
    (name) => now[name] === saved && !Object.hasOwn(then, name),
  );
  return isRenamed ? saved : undefined;
}
