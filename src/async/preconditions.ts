// The checks on edges, and the veto that keeps all but `attempt` off those edges.
import {
  Order,
  Slot,
  fail,
  isInStep,
  listOf,
  quote,
  type Extra,
  type Graph,
  type Hook,
  type Node,
  type StateId,
  type StateLists,
} from '../seam/index.js';

export interface Precondition {
  readonly isSource: (state: StateId) => boolean;
  /** Whether it names both ends of its edges, with no wildcard. */
  readonly isNamed: boolean;
  readonly check: Hook;
}

/** Kept with the state that the edge leads to. */
export const preconditions: StateLists<Precondition> = /* @__PURE__ */ new Slot();

/** The checks of an edge, in the order added. With no source, those of every edge into `to`. */
export function checksOn(graph: Graph, from: Node | undefined, to: Node): Hook[] {
  return listOf(preconditions, graph, to)
    .filter((one) => !from || one.isSource(from.id))
    .map(({ check }) => check);
}

/** Whether a precondition names both ends of an edge. */
export function hasNamedCheck(graph: Graph, from: Node, to: Node): boolean {
  return listOf(preconditions, graph, to).some(
    ({ isNamed, isSource }) => isNamed && isSource(from.id),
  );
}

export const vetoing: Extra = {
  order: Order.Async,
  vetoes(machine, from, to, cause) {
    const { graph } = machine;
    if (!checksOn(graph, from, to).length) return undefined;
    // A state on a jump's way down only closes the jump.
    if (!from || cause.kind === 'probe') return 'checked';
    const error = graph.error(
      'invalid-argument',
      `the edge from ${quote(from.name)} to ${quote(to.name)} has a precondition. Take it with attempt().`,
    );
    if (!isInStep(machine)) throw error;
    fail(machine, error);
    return 'checked';
  },
};
