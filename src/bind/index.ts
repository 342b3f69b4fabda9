import {
  graphOf,
  type Describable,
  type Hook,
  type Public,
  type StateId,
  type Types,
} from '../seam/index.js';
import { StateFinder, watchGuesses } from './states.js';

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
  const finder = new StateFinder(graph);
  const bindings = [...methodsOf(object)].flatMap(([key, method]) => {
    const [, name, moment] = /^(.+)_([Ee]nter|[Uu]pdate|[Ee]xit)$/s.exec(key) ?? [];
    if (name === undefined || moment === undefined) return [];
    const hooks = { [moment.toLowerCase()]: method.bind(object) };
    return [{ key, state: finder.find(key, name), hooks }];
  });
  const guesses = bindings
    .filter(({ state }) => typeof state === 'string' && !graph.nodes.has(state))
    .map(({ state, key }) => [state, key] as const);

  const target = fsm as Public.Definition;
  for (const { state, hooks } of bindings) target.on(state, hooks);
  const forgetGuesses = watchGuesses(graph, new Map(guesses));
  return () => {
    forgetGuesses();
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
