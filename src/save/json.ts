import { quote, type Graph, type Visit } from '../seam/index.js';
import type { Json } from './format.js';

/** Deep enough for any payload, and shallow enough for the call stack. */
const MAX_DEPTH = 200;

/** A deep copy. `refuse` is told of the first thing that would not come back from JSON as it is. */
function copyJson(value: unknown, refuse: (what: string) => Error, around: object[]): Json {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  if (typeof value === 'number' || value === undefined) throw refuse(String(value));
  if (typeof value !== 'object') throw refuse(`a ${typeof value}`);
  if (around.includes(value)) throw refuse('a cycle');
  if (around.length > MAX_DEPTH) throw refuse(`over ${MAX_DEPTH} levels`);
  const prototype = Object.getPrototypeOf(value) as object | null;
  if (!Array.isArray(value) && prototype && Object.getPrototypeOf(prototype))
    throw refuse(`an instance of ${prototype.constructor.name}`);

  around.push(value);
  const copy = Array.isArray(value)
    ? Array.from(value, (item) => copyJson(item, refuse, around))
    : Object.fromEntries(
        Object.entries(value)
          .filter(([, member]) => member !== undefined)
          .map(([key, member]) => [key, copyJson(member, refuse, around)]),
      );
  around.pop();
  return copy;
}

/** A copy for a snapshot, of the data of a state or an event with this name. */
export function copyOut(graph: Graph, name: unknown, data: unknown): Json {
  const refuse = (found: string): Error =>
    graph.error(
      'invalid-argument',
      `cannot save the data of ${quote(name)}: JSON cannot hold ${found}. Use plain data.`,
    );
  return copyJson(data, refuse, []);
}

/** A copy from a snapshot, which can then be restored again after the machine has changed its data. */
export function copyIn(graph: Graph, name: unknown, data: Json | undefined): Json | undefined {
  if (data === undefined) return undefined;
  const refuse = (found: string): Error =>
    graph.error(
      'invalid-snapshot',
      `cannot restore: the data of ${quote(name)} holds ${found}, which is not JSON.`,
    );
  return copyJson(data, refuse, []);
}

/** A visit's time for a snapshot. A sum of finite ticks can still overflow. */
export function savedTimeOf({ machine, node, elapsed: time }: Visit): number {
  if (Number.isFinite(time)) return time;
  const problem = `cannot save the time in ${quote(node.name)}: it has grown to ${time}. Use smaller ticks.`;
  throw machine.graph.error('invalid-time', problem);
}
