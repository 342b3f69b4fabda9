import {
  checkHook,
  graphOf,
  quote,
  type Describable,
  type Hook,
  type StateId,
  type Types,
} from '../seam/index.js';
import { endingsOf, type Bindable } from './endings.js';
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

/** The keys that may be for a delegate with a name such as `fixed_update`, which types cannot see. */
type MaybeDelegated<S extends StateId, Key, Delegates> = Delegates extends readonly []
  ? never
  : Key extends string
    ? Lowercase<Key> extends `${Lowercase<`${S}`>}_${string}_${Moment}`
      ? Key
      : never
    : never;

/** What a member that is no method can be. */
type Field = string | number | boolean | null | undefined | (object & { call?: never });

/**
 * Binds an object's methods by name: `idle_enter`, `idle_update` and `idle_exit`, or `Idle_Update`,
 * and `idle_draw` if a delegate named `draw` is given. Inherited methods count, and `this` is kept.
 * Returns the function that unbinds them.
 */
export function bind<
  S extends StateId,
  T extends Types,
  Key extends PropertyKey,
  Delegates extends readonly Bindable[] = [],
>(
  fsm: Describable<S, T>,
  object: Partial<Record<Key, unknown>> &
    NoInfer<Partial<Record<Strays<S, Exclude<Key, MaybeDelegated<S, Key, Delegates>>>, Field>>>,
  delegates?: Delegates,
): () => void;
export function bind(fsm: unknown, object: object, delegates: unknown = []): () => void {
  const graph = graphOf(fsm);
  const endings = endingsOf(fsm, delegates);
  const finder = new StateFinder(graph);
  const bindings = Array.from(membersOf(object)).flatMap(([key, method]) => {
    const ending = endings.find(({ text }) => key.endsWith(text) && key !== text);
    if (!ending || typeof method !== 'function') return [];
    checkHook(graph, `the method ${quote(key)}`, method);
    const state = finder.find(key, key.slice(0, -ending.text.length));
    return [{ key, state, ending, hook: (method as Hook).bind(object) }];
  });
  const guesses = bindings
    .filter(({ state }) => typeof state === 'string' && !graph.nodes.has(state))
    .map(({ state, key }) => [state, key] as const);

  for (const { state, ending, hook } of bindings) ending.edit('on', state, hook);
  const forgetGuesses = watchGuesses(graph, new Map(guesses));
  return () => {
    forgetGuesses();
    for (const { state, ending, hook } of bindings.splice(0)) ending.edit('off', state, hook);
  };
}

/** An object's members, inherited ones too. It reads no getter. */
function membersOf(object: object): Map<string, unknown> {
  const members = new Map<string, unknown>();
  let level: unknown = object;
  while (level && level !== Object.prototype) {
    for (const key of Object.getOwnPropertyNames(level))
      if (!members.has(key)) members.set(key, Object.getOwnPropertyDescriptor(level, key)?.value);
    level = Object.getPrototypeOf(level);
  }
  return members;
}
