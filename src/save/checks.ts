// Small checks that combine into one for a whole snapshot. A path is made only if there is a fault.
import { isRetired } from '../chart/internal.js';
import { quote, type Graph, type Node, type StateId } from '../seam/index.js';
import type { Json } from './format.js';
import { copyJson } from './json.js';
import { namesOf, renumber, type Names } from './names.js';

export type Members = Record<string, unknown>;

/** The machine that a part of a snapshot belongs to, and how to check what is nested in that. */
export interface Scope {
  readonly graph: Graph;
  readonly undeclared: unknown;
  readonly isRunning: boolean;
  readonly parent: Scope | undefined;
  /** The state of the visit that is being checked. */
  node?: Node;
  /** What the machine's numeric states were called, if the snapshot says. */
  names?: Names | undefined;
  readonly visit: Check;
  readonly machine: (
    value: unknown,
    graph: Graph,
    statuses: readonly unknown[],
    parent: Scope,
  ) => void;
}

/** Throws a `Fault`. `owner` and `key` say where the value stands. */
export type Check = (value: unknown, scope: Scope, owner: Members, key: string | number) => unknown;

/** What is wrong with a snapshot. It gathers its path as it is thrown outward. */
export class Fault extends Error {
  path = '';
}

export function wrong(value: unknown, wanted: string): Fault {
  return new Fault(value === undefined ? 'is missing' : `must be ${wanted}`);
}

export function membersOf(value: unknown): Members {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Members;
  throw wrong(value, 'an object');
}

/** An object with these members, checked in this order, and no others. */
export function object(checks: Record<string, Check>): (value: unknown, scope: Scope) => void {
  const keys = Object.keys(checks);
  const wanted = Object.entries(checks).map(([key, check]) => ({ key, check }));
  return (value, scope) => {
    const members = membersOf(value);
    for (const key in members)
      if (!keys.includes(key)) throw new Fault(`has the unknown key ${quote(key)}`);
    for (const { key, check } of wanted) checkMember(check, members, key, scope);
  };
}

function checkMember(check: Check, owner: Members, key: string | number, scope: Scope): void {
  try {
    check(owner[key], scope, owner, key);
  } catch (error) {
    if (error instanceof Fault)
      error.path = (typeof key === 'number' ? `[${key}]` : `.${key}`) + error.path;
    throw error;
  }
}

/** Checks each item of an array, and returns that. */
export function each(check: Check, value: unknown, scope: Scope): unknown[] {
  if (!Array.isArray(value)) throw wrong(value, 'an array');
  for (let index = 0; index < value.length; index++)
    checkMember(check, value as never, index, scope);
  return value;
}

export function list(check: Check): Check {
  return (value, scope) => each(check, value, scope);
}

/** Lets one value through unchecked: `undefined` for an optional key, or `null`. */
export function or(exception: unknown, check: Check): Check {
  return (value, scope, owner, key) => value === exception || check(value, scope, owner, key);
}

export function is(wanted: string, test: (value: unknown, scope: Scope) => boolean): Check {
  return (value, scope) => {
    if (!test(value, scope)) throw wrong(value, wanted);
  };
}

export const finite = is('a number', Number.isFinite);
export const amount = is(
  'a number of 0 or more',
  (value) => Number.isFinite(value) && (value as number) >= 0,
);
export const flag = is('true or false', (value) => typeof value === 'boolean');
export const name = is(
  'a string or a number',
  (value) => typeof value === 'string' || Number.isFinite(value),
);

export function data(value: unknown): void {
  if (value !== undefined) copyOf(value);
}

/** A copy of a part of a snapshot. */
export function copyOf(value: unknown, levels?: number): Json {
  return copyJson(value, (found) => new Fault(`holds ${found}, which is not JSON`), levels);
}

/** Checks the optional key `names`, and gives it to the scope. */
export function readNames(value: unknown, scope: Scope): void {
  if (value !== undefined && !Object.values(membersOf(value)).every(Number.isFinite))
    throw wrong(value, 'an object of numbers');
  // Only a snapshot that has names at its top is copied, and so may be renumbered.
  if (value && scope.parent && !scope.parent.names) throw new Fault('is missing further up');
  scope.names = value as Names | undefined;
}

/** A saved state as it is numbered today. It writes that into the snapshot, which is then a copy. */
export function follow(
  id: unknown,
  { graph, names }: Scope,
  owner: Members,
  key: string | number,
): unknown {
  if (!names || typeof id !== 'number') return id;
  const today = renumber(id, names, namesOf(graph));
  if (today !== undefined) return (owner[key] = today);
  const name = Object.keys(names).find((one) => names[one] === id);
  throw new Fault(`names the unknown state ${quote(name ?? id)}`);
}

/** The node of a known state, or the template for one that the snapshot may add. */
export function state(saved: unknown, scope: Scope, owner: Members, key: string | number): Node {
  const { graph, undeclared } = scope;
  const id = follow(saved, scope, owner, key);
  const node = graph.nodes.get(id as StateId);
  if (node && !isRetired(node)) return node;
  if (typeof id !== 'string' && !Number.isFinite(id)) throw wrong(id, 'a string or a number');
  const mayBeNew = id !== '*' && !graph.isComplete && (graph.rows?.has(String(id)) ?? true);
  // A key of `onEach` declares a state, but does not say whether it is a string or a number.
  const isAnnounced =
    !!graph.unseen?.has(String(id)) || (Array.isArray(undeclared) && undeclared.includes(id));
  if (isAnnounced && (node || mayBeNew)) return node ?? graph.template;
  throw new Fault(`names the unknown state ${quote(id)}`);
}
