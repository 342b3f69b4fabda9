import {
  graphOf,
  idForKey,
  nameOf,
  quote,
  type Describable,
  type Graph,
  type Hook,
  type Public,
  type StateId,
  type Types,
} from '../seam/index.js';

type Moment = 'enter' | 'update' | 'exit';

/** Those of the keys that end like a hook but name no state. Types cannot see an enum's names. */
type Strays<S extends StateId, Key> = `${S}` extends S
  ? Key extends `${infer Name}_${Moment | Capitalize<Moment>}`
    ? Lowercase<Name> extends Lowercase<`${S}`>
      ? never
      : Key
    : never
  : never;

/** What a member that is no method can be. */
type Field = string | number | boolean | null | undefined | (object & { call?: never });

/**
 * Binds an object's methods by name: `idle_enter`, `idle_update` and `idle_exit`, or `Idle_Update`.
 * Inherited methods count, and `this` is kept. Returns the function that unbinds them.
 */
export function bind<S extends StateId, T extends Types, Key extends PropertyKey>(
  fsm: Describable<S, T>,
  object: Partial<Record<Key, unknown>> & NoInfer<Partial<Record<Strays<S, Key>, Field>>>,
): () => void;
export function bind(fsm: unknown, object: object): () => void {
  const graph = graphOf(fsm);
  const bindings = [...methodsOf(object)].flatMap(([key, method]) => {
    const [, name, moment] = /^(.+)_([Ee]nter|[Uu]pdate|[Ee]xit)$/s.exec(key) ?? [];
    if (name === undefined || moment === undefined) return [];
    return [
      { state: stateFor(graph, key, name), hooks: { [moment.toLowerCase()]: method.bind(object) } },
    ];
  });

  const target = fsm as Public.Definition;
  for (const { state, hooks } of bindings) target.on(state, hooks);
  return () => {
    for (const { state, hooks } of bindings.splice(0)) target.off(state, hooks);
  };
}

/** An object's methods, inherited ones too. It reads no getter. */
function methodsOf(object: object): Map<string, Hook> {
  const members = new Map<string, unknown>();
  for (
    let level: unknown = object;
    level && level !== Object.prototype;
    level = Object.getPrototypeOf(level)
  ) {
    for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(level)) as [
      string,
      { value?: unknown },
    ][]) {
      if (!members.has(key)) members.set(key, value);
    }
  }
  return new Map(
    [...members].filter((member): member is [string, Hook] => typeof member[1] === 'function'),
  );
}

/** The state that a method names: exactly, else by its key in the enum, else in any letter case. */
function stateFor(graph: Graph, key: string, name: string): StateId {
  const ids = [...graph.nodes.keys()];
  const { states = {} } = graph.options;
  const named =
    ids.find((id) => nameOf(graph, id) === name) ??
    (Array.isArray(states) ? undefined : ids.find((id) => id === states[name]));
  const matches =
    named === undefined
      ? ids.filter((id) => nameOf(graph, id).toLowerCase() === name.toLowerCase())
      : [named];
  const refuse = (problem: string): Error =>
    graph.error('unknown-state', `the method ${quote(key)} ${problem}`);

  if (matches.length > 1)
    throw refuse(`could be for ${matches.map(quote).join(' or ')}. Spell the state exactly.`);
  if (matches[0] !== undefined) return matches[0];
  if (graph.closed || graph.rows)
    throw refuse(
      `names no state. Its states are ${ids.map((id) => nameOf(graph, id)).join(', ')}.`,
    );
  const id = idForKey(graph, name);
  if (typeof id === 'string' && ids.length && ids.every((other) => typeof other === 'number')) {
    throw refuse(
      'names a state, but the states are numbers. Pass their enum as the option "states".',
    );
  }
  graph.find(id);
  return typeof id === 'string' ? inTheCaseOf(ids, id) : id;
}

/** A state not seen yet is taken to be in the same letter case as those that have been. */
function inTheCaseOf(known: readonly StateId[], name: string): string {
  const allMatch = (pattern: RegExp): boolean =>
    known.length > 0 && known.every((id) => pattern.test(String(id)));
  if (allMatch(/^\p{Lu}\P{Ll}+$/u)) return name.toUpperCase();
  if (allMatch(/^\p{Lu}/u)) return name.charAt(0).toUpperCase() + name.slice(1);
  if (allMatch(/^\p{Ll}/u)) return name.charAt(0).toLowerCase() + name.slice(1);
  return name;
}
