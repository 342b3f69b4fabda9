import {
  attach,
  checkHook,
  graphOf,
  pin,
  setHooks,
  type DataOf,
  type Departure,
  type Describable,
  type Graph,
  type Hook,
  type Node,
  type Public,
  type Selection,
  type StateId,
  type Types,
} from '../seam/index.js';
import { preconditions, vetoing } from './preconditions.js';

/** What a check answers: `true` to pass, or a refusal, which as a string is its message. */
type Answer = boolean | string | null | undefined;

/** Adds an exit hook that runs only on the edges from `from` to `to`. If async, the change waits. */
export function onTransition<
  S extends StateId,
  T extends Types,
  From extends S = S,
  To extends S = S,
>(
  fsm: Describable<S, T>,
  from: Public.States<From>,
  to: Public.States<To>,
  hook: NoInfer<Public.MaybeAsync<[departure: Public.Departure<S, T, From> & { readonly to: To }]>>,
): void;
export function onTransition(fsm: unknown, from: Selection, to: Selection, hook: Hook): void {
  const graph = graphOf(fsm);
  checkEdges(graph, from, to, 'the hook of onTransition()', hook);
  const targets = nodesOf(graph, to)?.map(({ id }) => id);
  const onEdge = pin((departure) => {
    const { to } = departure as Departure;
    return to !== undefined && (targets?.includes(to) ?? true)
      ? hook(departure as never)
      : undefined;
  });
  for (const node of graph.select(from)) setHooks(node, 'exit', [...node.hooks.exit, onEdge]);
}

/**
 * Puts a check, which may be async, on the edges from `from` to `to`. Only `attempt` takes them from
 * then on. It passes with `true`; a string is the refusal's message. The change may still fail after
 * it, so what cannot be undone belongs in a state of its own.
 */
export function precondition<
  S extends StateId,
  T extends Types,
  From extends S = S,
  To extends S = S,
>(
  fsm: Describable<S, T>,
  from: Public.States<From>,
  to: Public.States<To>,
  check: NoInfer<
    (visit: Public.Visit<S, T, From>, data: DataOf<T, To>) => Answer | PromiseLike<Answer>
  >,
): void;
export function precondition(fsm: unknown, from: Selection, to: Selection, check: Hook): void {
  const graph = graphOf(fsm);
  checkEdges(graph, from, to, 'the check of precondition()', check);
  const added = { from: nodesOf(graph, from), check };
  preconditions.edit(graph, to, (earlier) => [...earlier, added]);
  attach(graph, vetoing);
}

function checkEdges(graph: Graph, from: Selection, to: Selection, what: string, hook: Hook): void {
  checkHook(graph, what, hook);
  for (const states of [from, to])
    if (states !== '*') for (const id of [states].flat()) graph.find(id);
}

function nodesOf(graph: Graph, states: Selection): Node[] | undefined {
  return states === '*' ? undefined : graph.select(states);
}
