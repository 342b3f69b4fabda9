import {
  Visit,
  checkDuration,
  forget,
  momentsOf,
  quote,
  request,
  rootOf,
  fail,
  setOrigin,
  type DataOf,
  type Cause,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';

/** A state as a database row holds it. `data` is required where the state declares a payload. */
export type Row<S extends StateId, T extends Types> = S extends unknown
  ? { state: S; time?: number | undefined } & (undefined extends DataOf<T, S>
      ? { data?: DataOf<T, S> }
      : { data: DataOf<T, S> })
  : never;

const HYDRATE: Cause = { kind: 'hydrate' };

/**
 * Puts a machine that is not running into a state, as from a database row. It runs no hook and
 * tells no listener. Timers count from `time`, so `update(0)` applies those that are overdue.
 */
export function hydrate<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  row: NoInfer<Row<S, T>>,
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
  if (root.running && !root.locked) throw refusal();
  const visit = new Visit(root, graph.node(state), data);
  visit.time = time;

  request(root, () => {
    if (root.running) {
      fail(root, refusal());
      return;
    }
    forget(root);
    place(visit);
  });
}

/** Makes a visit its machine's first, without entering it. */
function place(visit: Visit): void {
  const { machine, node, data } = visit;
  setOrigin(machine, node, data);
  machine.visit = visit;
  machine.graph.moments.changed?.(machine, undefined, HYDRATE);
  momentsOf(machine.graph).placed?.(visit, place);
}
