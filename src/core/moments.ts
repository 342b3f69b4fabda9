import type { Graph } from './graph.js';
import type { Machine } from './machine.js';
import type { Node } from './node.js';
import type { StateId } from './type-helpers.js';
import type { Visit } from './visit.js';

/** Why a change is made or asked for. */
export interface Cause {
  readonly kind: string;
  /** Whether it may lead from a state to itself. */
  readonly reenter?: boolean;
}

/**
 * Why a change is refused. The engine's own are `stopped`, `over` (the visit has ended or is
 * leaving), `current`, `disabled` and `no-edge`. Extras add theirs.
 */
export type Obstacle = string;

/** The points at which the engine calls out to extras, in the order that it reaches them. */
export interface Moments {
  /** A state is named for the first time. This alone may throw, to refuse it. */
  naming?: (graph: Graph, id: StateId) => void;

  /** Part of the edge test. It may be asked at any time, so it changes nothing. */
  closes?: (machine: Machine, from: Node | undefined, to: Node) => Obstacle | undefined;
  /** The last word on a change that is about to be accepted. */
  vetoes?: (
    machine: Machine,
    from: Node | undefined,
    to: Node,
    cause: Cause,
  ) => Obstacle | undefined;
  /** A request of a machine or a visit was turned down. */
  refused?: (
    asker: Machine | Visit,
    to: Node | undefined,
    obstacle: Obstacle,
    cause: Cause,
  ) => void;

  /** A change is due. `true` takes it out of the engine's hands. */
  diverts?: (visit: Visit, next: Visit | undefined, cause: Cause) => true | undefined;
  /** A visit or a departure has ended. */
  ended?: (visit: Visit) => void;
  /** The exit hooks of an ended visit are about to run. */
  leaving?: (visit: Visit) => void;
  /** The machine has its new state, or has stopped. No hook or listener knows yet. */
  changed?: (machine: Machine, from: StateId | undefined, cause: Cause) => void;
  /** The enter hooks are about to run. `true` skips them, and `afterEnter` too. */
  beforeEnter?: (visit: Visit) => true | undefined;
  afterEnter?: (visit: Visit) => void;

  /** A tick begins. If the state changes here, the new one gets the tick. */
  beforeTick?: (machine: Machine) => void;
  afterUpdate?: (visit: Visit) => void;
  afterTick?: (visit: Visit) => void;
  /** On a root, in place of a tick, while an async exit holds its tree. */
  heldTick?: (root: Machine, dt: number) => void;

  /** On a root whose queue has run dry. `true` says that there may be new requests. */
  drained?: (root: Machine) => true | undefined;
  /** Whether `settled()` has more to wait for than the machine's own hooks and change. */
  isBusy?: (machine: Machine) => true | undefined;
  /** The machine is to be as it was when new. Its visits have ended. */
  forget?: (machine: Machine) => void;
  /** All that was bound to a graph is about to be dropped. */
  clearing?: (graph: Graph) => void;
}
