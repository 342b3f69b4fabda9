import { quote, type Graph, type Node, type Visit } from '../seam/index.js';
import type { Json } from './format.js';

/** Deep enough for any payload, and shallow enough to catch a cycle before the stack does. */
const MAX_DEPTH = 200;

/** A deep copy. `refuse` is told of the first thing that would not come back from JSON as it is. */
export function copyJson(
  value: unknown,
  refuse: (what: string) => Error,
  levels = MAX_DEPTH,
): Json {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  if (typeof value === 'number' || value === undefined) throw refuse(String(value));
  if (typeof value !== 'object') throw refuse(`a ${typeof value}`);
  if (levels < 0) throw refuse('a cycle');
  if (Array.isArray(value)) return Array.from(value, (item) => copyJson(item, refuse, levels - 1));

  const prototype = Object.getPrototypeOf(value) as object | null;
  if (prototype && Object.getPrototypeOf(prototype))
    throw refuse(`an instance of ${prototype.constructor.name}`);
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return Object.fromEntries(
    members.map(([key, member]) => [key, copyJson(member, refuse, levels - 1)]),
  );
}

/** A copy for a snapshot. `what` names the value if JSON cannot hold it. */
export function copyOut(graph: Graph, what: string, value: unknown): Json {
  return copyJson(value, (found) =>
    graph.error(
      'invalid-argument',
      `cannot save ${what}: JSON cannot hold ${found}. Use plain data.`,
    ),
  );
}

export function dataOut(graph: Graph, node: Node, data: unknown): Json {
  return copyOut(graph, `the data of ${quote(node.name)}`, data);
}

/** A visit's time for a snapshot. A sum of finite ticks can still overflow. */
export function savedTimeOf({ machine, node, elapsed: time }: Visit): number {
  if (Number.isFinite(time)) return time;
  const problem = `cannot save the time in ${quote(node.name)}: it has grown to ${time}. Use smaller ticks.`;
  throw machine.graph.error('invalid-time', problem);
}

/** A copy from a snapshot, which can then be restored again after the machine has changed its data. */
export function copyIn(data: Json | undefined): Json | undefined {
  return data === undefined ? undefined : copyJson(data, (found) => new TypeError(found));
}
