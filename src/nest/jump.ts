import {
  Phase,
  Unbound,
  act,
  fail,
  graphOf,
  machineAt,
  quote,
  request,
  visitAt,
  type At,
  type Cause,
  type Computed,
  type DataOf,
  type Describable,
  type Graph,
  type Node,
  type StateId,
  type StateOf,
  type Types,
  type Visit,
} from '../seam/index.js';
import { Jump } from './route.js';

const JUMP: Cause = { kind: 'jump' };

/** What `stateOf` returns. */
export class Elsewhere extends Unbound {
  constructor(
    readonly graph: Graph,
    readonly node: Node,
  ) {
    super(
      () => undefined, // Whether it is in the tree shows only when the jump is made.
      () => jumpTo(graph, node),
    );
  }
}

/** The target that leads to a state of any machine in the tree. */
export function jumpTo(graph: Graph, node: Node): Computed {
  return {
    outcomes: [{ to: node, graph }],
    mayStay: true,
    pick: (visit) => new Jump(visit, graph, node),
  };
}

/**
 * Names a state of any machine in a tree: below, above or beside. It is a target for rules,
 * sequences and `jump`.
 *
 * @example
 * rules(boss).onEvent('*', 'stagger', stateOf(phase3, 'staggered'));
 */
export function stateOf<S extends StateId, T extends Types, K extends S>(
  fsm: Describable<S, T>,
  state: K,
): StateOf<DataOf<T, K>>;
export function stateOf(fsm: unknown, state: StateId): unknown {
  const graph = graphOf(fsm);
  return new Elsewhere(graph, graph.node(state));
}

/** As `go`, to a state that `stateOf` names. The states on the way are entered, and no others. */
export function jump<S extends StateId, T extends Types, K extends S, Data>(
  at: At<S, T, K>,
  target: StateOf<Data>,
  ...data: NoInfer<undefined extends Data ? [data?: Data] : [data: Data]>
): boolean;
export function jump(at: unknown, target: unknown, data?: unknown): boolean {
  const machine = machineAt(at);
  const asker = visitAt(at);
  if (!(target instanceof Elsewhere)) {
    const problem = `the target of jump() is ${quote(target)}. Name it with stateOf(fsm, state).`;
    throw machine.graph.error('invalid-argument', problem);
  }
  const from = (visit: Visit): Jump => new Jump(visit, target.graph, target.node);

  if (!asker) {
    if (machine.visit) from(machine.visit); // A target that is not in the tree is the caller's error.
    return act(machine, () => !!machine.visit && reported(machine.visit, from, data));
  }
  if (asker.phase >= Phase.Leaving) {
    machine.graph.moments.refused?.(asker, target.node, 'over', JUMP);
    return false;
  }
  const route = from(asker);
  if (route.isEarly) return request(machine, () => route.retry(JUMP, data, undefined));
  return route.passes(JUMP) && route.take(JUMP, data, undefined, false);
}

/** A machine's jump, at its turn. An error has no caller to go to by then. */
function reported(visit: Visit, from: (visit: Visit) => Jump, data: unknown): boolean {
  try {
    const route = from(visit);
    return route.passes(JUMP) && route.take(JUMP, data, undefined, true);
  } catch (error) {
    fail(visit.machine, error);
    return false;
  }
}
