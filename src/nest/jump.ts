import {
  Slot,
  act,
  catchUp,
  declare,
  graphOf,
  isOver,
  machineAt,
  quote,
  refuse,
  visitAt,
  type At,
  type Cause,
  type DataArgs,
  type Describable,
  type Graph,
  type MixedArgs,
  type Node,
  type StateId,
  type TargetArg,
  type Types,
  type Visit,
} from '../seam/index.js';
import { ComputedTarget, UnboundTarget, whyRefusedTo, type StateOf } from '../targets/internal.js';
import { notInTree, waysDown } from './addresses.js';
import { revisionOf } from './revision.js';
import { Jump } from './route.js';

const JUMP: Cause = { kind: 'jump' };

/** A `when` rule asks for its jump on every tick, and the tree nearly always stands as it did. */
const knownJumps = /* @__PURE__ */ new Slot<Visit, { revision: number; to: Map<Node, Jump> }>();

/** What `stateOf` returns. */
export class Elsewhere extends UnboundTarget {
  constructor(
    readonly graph: Graph,
    readonly node: Node,
  ) {
    super(
      () => undefined, // Whether it is in the tree shows only when the jump is made.
      () => jumpTo(graph, declare(node)),
    );
  }
}

/** The target that leads to a state of any machine in the tree. */
export function jumpTo(graph: Graph, node: Node): ComputedTarget {
  const pick = (visit: Visit): Jump => {
    const revision = revisionOf(visit.machine);
    let known = knownJumps.get(visit);
    if (known?.revision !== revision)
      known = knownJumps.set(visit, { revision, to: new Map<Node, Jump>() });
    let jump = known.to.get(node);
    if (!jump) known.to.set(node, (jump = new Jump(visit, graph, node)));
    return jump;
  };
  return new ComputedTarget([{ to: node, graph }], pick, { mayStay: true });
}

/**
 * Names a state of any machine in a tree: below, above or beside. It is a target for rules,
 * sequences and `jump`.
 *
 * @example
 * rules(boss).onEvent('*', 'stagger', stateOf(phase3, 'staggered'));
 */
export function stateOf<S extends StateId, T extends Types, To extends StateId>(
  fsm: Describable<S, T>,
  state: TargetArg<To, NoInfer<S>, NoInfer<T>>,
): StateOf<(DataArgs<T, To> | MixedArgs<T, To>)[0], DataArgs<T, To>[0]>;
export function stateOf(fsm: unknown, state: StateId): unknown {
  const graph = graphOf(fsm);
  return new Elsewhere(graph, graph.node(state));
}

/**
 * As `go`, to a state that `stateOf` names. The states on the way down to it are entered in place
 * of the initial ones, and the payload goes to the target alone.
 */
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
  const { graph, node } = target;
  catchUp(machine, true);

  if (!asker) {
    // A machine's way is found at its turn, but a target that has none is the caller's error.
    if (!waysDown(machine.root.graph, graph).length) throw notInTree(machine.graph, graph);
    return act(machine, () => !!machine.visit && Jump.make(machine.visit, graph, node, JUMP, data));
  }
  if (isOver(asker)) return refuse(asker, node, 'over', JUMP);
  const route = new Jump(asker, graph, node);
  const obstacle = whyRefusedTo(route, asker, JUMP);
  return obstacle ? refuse(asker, node, obstacle, JUMP) : route.take(JUMP, data, undefined, false);
}
