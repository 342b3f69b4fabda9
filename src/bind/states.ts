import {
  Order,
  Slot,
  attach,
  idForKey,
  quote,
  type Extra,
  type Graph,
  type StateId,
} from '../seam/index.js';

const NAME_THE_NUMBERS =
  'Name them in the option "states": pass their enum, or for a const enum an object such as { Idle: State.Idle }.';

/** Finds the states that methods name. */
export class StateFinder {
  private readonly exact = new Map<string, StateId>();
  private readonly caseless = new Map<string, StateId[]>();
  private readonly areNumbers: boolean;
  private readonly inKnownCase: (name: string) => string;

  constructor(private readonly graph: Graph) {
    const nodes = Array.from(graph.nodes.values());
    for (const { id, name } of nodes) {
      const lowered = name.toLowerCase();
      if (!this.exact.has(name)) this.exact.set(name, id);
      this.caseless.set(lowered, [...(this.caseless.get(lowered) ?? []), id]);
    }
    const { states = {} } = graph.options;
    for (const [name, id] of Array.isArray(states) ? [] : Object.entries(states))
      if (!this.exact.has(name) && graph.nodes.has(id)) this.exact.set(name, id);
    // Numbers that go by no name, as those of a `const enum` do.
    this.areNumbers =
      nodes.length > 0 &&
      nodes.every(({ id, name }) => typeof id === 'number' && name === String(id));
    this.inKnownCase = letterCaseOf(nodes.map((node) => node.id));
  }

  /** The state that a method names: exactly, else by its key in the enum, else in any letter case. */
  find(method: string, name: string): StateId {
    const { graph } = this;
    const refuse = (problem: string): Error =>
      graph.error('unknown-state', `the method ${quote(method)} ${problem}`);

    const named = this.exact.get(name);
    if (named !== undefined) return named;
    const matches = this.caseless.get(name.toLowerCase()) ?? [];
    if (matches.length > 1)
      throw refuse(`could be for ${matches.map(quote).join(' or ')}. Spell the state exactly.`);
    if (matches[0] !== undefined) return matches[0];

    const id = idForKey(graph, name);
    if (typeof id === 'string' && this.areNumbers)
      throw refuse(`names a state, but the states are numbers. ${NAME_THE_NUMBERS}`);
    if (graph.isComplete || graph.rows)
      throw graph.unknownStateError(`the method ${quote(method)} names no state`);
    graph.find(id);
    return typeof id === 'string' ? this.inKnownCase(id) : id;
  }
}

/** A state not seen yet is taken to be in the same letter case as those that have been. */
function letterCaseOf(known: readonly StateId[]): (name: string) => string {
  const allMatch = (pattern: RegExp): boolean =>
    known.length > 0 && known.every((id) => pattern.test(String(id)));
  if (allMatch(/^\p{Lu}\P{Ll}+$/u)) return (name) => name.toUpperCase();
  if (allMatch(/^\p{Lu}/u)) return (name) => name.charAt(0).toUpperCase() + name.slice(1);
  if (allMatch(/^\p{Ll}/u)) return (name) => name.charAt(0).toLowerCase() + name.slice(1);
  return (name) => name;
}

/** For each graph, the string states that only a method's name vouches for, each with its method. */
const guessesByGraph = new Slot<Graph, Map<StateId, string>>();

const guessing: Extra = {
  order: Order.Bind,
  naming(graph, id) {
    const guesses = guessesByGraph.get(graph);
    if (typeof id !== 'number' || !guesses?.size || guesses.size < graph.nodes.size) return;
    const [method] = Array.from(guesses.values());
    throw graph.error(
      'unknown-state',
      `the method ${quote(method)} was bound by name, but the states are numbers, such as ${String(id)}. ${NAME_THE_NUMBERS}`,
    );
  },
};

/**
 * A machine with no state yet cannot show that its states are numbers. So while all of them are
 * guesses, the first number is an error. Returns the function that takes these guesses back.
 */
export function watchGuesses(graph: Graph, added: ReadonlyMap<StateId, string>): () => void {
  const guesses =
    guessesByGraph.get(graph) ?? guessesByGraph.set(graph, new Map<StateId, string>());
  for (const [state, method] of added) guesses.set(state, method);

  attach(graph, guessing);
  return () => {
    for (const state of added.keys()) guesses.delete(state);
  };
}
