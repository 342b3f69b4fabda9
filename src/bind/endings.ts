// The endings that make a method a hook: those of the core, and those of delegates.
import {
  HOOK_NAMES,
  graphOf,
  quote,
  type Graph,
  type Hook,
  type Public,
  type StateId,
} from '../seam/index.js';

/** A delegate, whatever its arguments. */
export interface Bindable {
  (machine: never, ...args: never): void;
  readonly name: string;
  on(fsm: never, state: never, hook: never): unknown;
  off(fsm: never, state: never, hook: never): unknown;
}

type Edit = (verb: 'on' | 'off', state: StateId, hook: Hook) => unknown;

export interface Ending {
  /** Such as `_enter`. */
  readonly text: string;
  readonly edit: Edit;
}

/** Longest first, so that `run_fixed_update` is for a delegate `fixed_update` if there is one. */
export function endingsOf(fsm: unknown, delegates: unknown): Ending[] {
  const graph = graphOf(fsm);
  const endings: Ending[] = [];
  const add = (name: string, edit: Edit): void => {
    const first = name.charAt(0);
    for (const letter of new Set([first.toLowerCase(), first.toUpperCase()])) {
      const text = `_${letter}${name.slice(1)}`;
      if (endings.some((other) => other.text === text))
        throw graph.error(
          'invalid-argument',
          `a method that ends in ${quote(text)} could be for two hooks. Give the delegate another name.`,
        );
      endings.push({ text, edit });
    }
  };

  const editor = fsm as Record<'on' | 'off', Public.Definition['off']>;
  for (const name of HOOK_NAMES)
    add(name, (verb, state, hook) => editor[verb](state, { [name]: hook }));
  for (const one of new Set(checkDelegates(graph, delegates)))
    add(one.name, (verb, state, hook) => one[verb](fsm as never, state as never, hook as never));
  return endings.sort((a, b) => b.text.length - a.text.length);
}

function checkDelegates(graph: Graph, delegates: unknown): readonly Bindable[] {
  if (Array.isArray(delegates) && delegates.every(isDelegate)) return delegates;
  throw graph.error(
    'invalid-argument',
    'the third argument of bind() is no list of delegates. Use an array such as [draw].',
  );
}

function isDelegate(value: unknown): value is Bindable {
  return typeof value === 'function' && 'on' in value && 'off' in value;
}
