import {
  addHooks,
  attach,
  checkHook,
  checkSelection,
  coverOf,
  editLists,
  graphOf,
  isWildcard,
  pin,
  type DataOf,
  type Departure,
  type Describable,
  type Graph,
  type Hook,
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
  NotFrom extends S = never,
  NotTo extends S = never,
>(
  fsm: Describable<S, T>,
  from: Public.States<From, NotFrom>,
  to: Public.States<To, NotTo>,
  hook: NoInfer<
    Public.MaybeAsync<
      [
        departure: Public.HookDeparture<S, T, Public.Selected<From, NotFrom>> & {
          readonly to: Public.Selected<To, NotTo>;
          /** The payload that the destination is entered with. */
          readonly toData: DataOf<T, Public.Selected<To, NotTo>>;
        },
      ]
    >
  >,
): void;
export function onTransition(fsm: unknown, from: Selection, to: Selection, hook: Hook): void {
  const graph = graphOf(fsm);
  checkEdges(graph, from, to, 'the hook of onTransition()', hook);
  const isTarget = coverOf(graph, to);
  const onEdge = pin((departure) => {
    const { to } = departure as Departure;
    return to !== undefined && isTarget(to) ? hook(departure as never) : undefined;
  });
  for (const node of graph.select(from)) addHooks(node, { exit: onEdge });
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
  NotFrom extends S = never,
  NotTo extends S = never,
>(
  fsm: Describable<S, T>,
  from: Public.States<From, NotFrom>,
  to: Public.States<To, NotTo>,
  check: NoInfer<
    (
      visit: Public.HookVisit<S, T, Public.Selected<From, NotFrom>>,
      data: DataOf<T, Public.Selected<To, NotTo>>,
    ) => Answer | PromiseLike<Answer>
  >,
): void;
export function precondition(fsm: unknown, from: Selection, to: Selection, check: Hook): void {
  const graph = graphOf(fsm);
  checkEdges(graph, from, to, 'the check of precondition()', check);
  const added = { isSource: coverOf(graph, from), isNamed: ![from, to].some(isWildcard), check };
  editLists(preconditions, graph, to, (earlier) => [...earlier, added]);
  attach(graph, vetoing);
}

function checkEdges(graph: Graph, from: Selection, to: Selection, what: string, hook: Hook): void {
  checkHook(graph, what, hook);
  for (const states of [from, to]) checkSelection(graph, states);
}
