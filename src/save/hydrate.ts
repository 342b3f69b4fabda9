import { regionsOf } from '../nest/internal.js';
import {
  Visit,
  checkDuration,
  fail,
  forget,
  isInStep,
  momentsOf,
  nameOf,
  quote,
  request,
  rootOf,
  setOrigin,
  type Cause,
  type DataArgs,
  type Graph,
  type Node,
  type Plain,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';
import { scriptsOf } from '../sequence/internal.js';
import { timersOf } from './keepers/timers.js';

/** What a row can hold for a state: its payload, or else nothing, which in SQL is `null`. */
type Stored<T, State> = State extends unknown
  ? [DataArgs<T, State>[0]] extends [undefined]
    ? null | undefined
    : DataArgs<T, State>[0]
  : never;

/** The payload of a row that is in one of `States`. It is required if all of them need one. */
type DataColumn<T, States> = [Plain<T, States>] extends [never]
  ? { readonly data: Stored<T, States> }
  : { readonly data?: Stored<T, States> };

const HYDRATE: Cause = { kind: 'hydrate' };

/**
 * Puts a machine that is not running into a state, as from a database row. It runs no hook and
 * tells no listener. `time` is the machine's time as it was stored, and the row's age goes to
 * `fastForward`. It refuses a state whose progress a row cannot tell, such as one with a sequence.
 *
 * @example
 * hydrate(order, { state: row.state, data: row.data, time: row.time });
 * await fastForward(order, secondsSince(row.storedAt));
 */
export function hydrate<S extends StateId, T extends Types, K extends S>(
  machine: Runnable<S, T>,
  row: { readonly state: K; readonly time?: number | undefined } & NoInfer<DataColumn<T, K>>,
): void;
export function hydrate(
  machine: unknown,
  row: { state: StateId; data?: unknown; time?: number },
): void {
  const root = rootOf(machine);
  const { graph } = root;
  const { state, data, time = 0 } = { ...row };
  const refusal = (): Error =>
    graph.error(
      'invalid-argument',
      `hydrate() needs a machine that is not running, but it is in ${quote(root.visit?.node.name)}. Stop it first.`,
    );
  checkDuration(graph, 'the time of hydrate()', time);
  if (root.running && !isInStep(root)) throw refusal();
  checkTold(graph, graph.find(state), state);
  const visit = new Visit(root, graph.node(state), data);
  visit.elapsed = time;

  request(root, () => {
    if (root.running) {
      fail(root, refusal());
      return;
    }
    forget(root, HYDRATE);
    place(visit);
  });
}

/** Refuses a state, or a child's first one, in which the time does not tell what has happened. */
function checkTold(graph: Graph, node: Node, state: StateId): void {
  const timer = timersOf(graph, node).find(
    ({ callback, guard, delay }) => callback && (guard ?? delay === 0),
  );
  if (timer ?? scriptsOf(node).length) {
    const unknown = timer
      ? `whether the callback of its timer with ${timer.guard ? 'a guard' : 'a delay of 0'} has run`
      : 'how far its sequence has got';
    throw graph.error(
      'invalid-argument',
      `cannot hydrate ${quote(nameOf(graph, state))}: a row does not tell ${unknown}. Store a snapshot with save(), or make each step a state.`,
    );
  }
  for (const { graph: inner } of regionsOf(node))
    if (inner.initial) checkTold(inner, inner.initial, inner.initial.id);
}

/** Makes a visit its machine's first, without entering it. */
function place(visit: Visit): void {
  const { machine, state, data } = visit;
  // It did not begin here, so a later `start()` comes back only if it has nowhere else to go.
  if (!machine.graph.initial) setOrigin(machine, state, data);
  machine.visit = visit;
  machine.graph.moments.changed?.(machine, undefined, HYDRATE);
  momentsOf(machine.graph).hydrated?.(visit, place);
}
