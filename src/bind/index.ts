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

/** The methods that end like a hook but name no state. Types cannot see an enum's names. */
type Strays<S extends StateId, Target> = S extends string
  ? `${S}` extends S
    ? {
        [Key in keyof Target]: Key extends `${infer Name}_${Moment | Capitalize<Moment>}`
          ? Target[Key] extends (...args: never) => unknown
            ? [Key, Lowercase<Name>]
            : never
          : never;
      }[keyof Target]
    : never
  : never;

/** The keys among `Found` whose name is none of `S`. */
type Unmatched<S extends StateId, Found> = Found extends [infer Key extends string, infer Name]
  ? Name extends Lowercase<`${S}`>
    ? never
    : Key
  : never;

/** Makes the compiler name the methods that match no state. */
type NamesOnlyStates<S extends StateId, Target> = string extends S
  ? unknown
  : [Unmatched<S, Strays<S, Target>>] extends [never]
    ? unknown
    : { 'methods that name no state': Unmatched<S, Strays<S, Target>> };

/**
 * Binds an object's methods by name: `idle_enter`, `idle_update` and `idle_exit`, or `Idle_Update`.
 * Inherited methods count, and `this` is kept. Returns the function that unbinds them.
 */
export function bind<S extends StateId, T extends Types, Target extends object>(
  fsm: Describable<S, T>,
  object: Target & NoInfer<NamesOnlyStates<S, Target>>,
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

/** A state not seen yet is taken to begin in the same case as those that have been. */
function inTheCaseOf(known: readonly StateId[], name: string): string {
  const isLower = known.length > 0 && known.every((id) => /^\p{Ll}/u.test(String(id)));
  return isLower ? name.charAt(0).toLowerCase() + name.slice(1) : name;
}
