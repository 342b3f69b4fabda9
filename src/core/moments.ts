import type { Graph } from './graph.js';
import type { Machine } from './machine.js';
import type { Node } from './node.js';
import type { StateId } from './type-helpers.js';
import type { Visit } from './visit.js';

/** What can ask for a change, as a trace names it. */
export type CauseKind =
  | 'start'
  | 'stop'
  | 'go'
  | 'reenter'
  | 'when'
  | 'after'
  | 'event'
  | 'strategy'
  | 'exit'
  | 'push'
  | 'pop'
  | 'reload'
  | 'restore'
  | 'hydrate'
  | 'sequence'
  | 'jump'
  | 'attempt'
  | 'task';

/** Why a change is made or asked for. */
export interface Cause {
  /** The last two are never the cause of an arrival, so no trace shows them. */
  readonly kind: CauseKind | 'probe' | 'reset';
  /** Whether it may lead from a state to itself. */
  readonly reenter?: boolean;
  /** Whether it is a rule for every state, and so speaks for paused ones too. */
  readonly wildcard?: boolean;
}

/** Why a change is refused. `reasons/internal.ts` puts each into words. */
export type Obstacle =
  | 'stopped'
  | 'over'
  | 'current'
  | 'disabled'
  | 'no-edge'
  | 'cooling'
  | 'paused'
  | 'stacked'
  | 'nothing-below'
  | 'checked'
  | 'guard'
  | 'nowhere'
  | `said:${string}`;

/** The points at which the engine calls out to extras, in the order that it reaches them. */
export interface Moments {
  /** A state is named for the first time. It may throw, to refuse it. */
  naming?: (graph: Graph, id: StateId) => void;
  /** A description is being changed, perhaps under machines that run. */
  edited?: (graph: Graph) => void;

  /** Part of the edge test. It may be asked at any time, so it changes nothing. */
  closes?: (machine: Machine, from: Node | undefined, to: Node) => Obstacle | undefined;
  /** The last word on a change that is about to be accepted. Outside a step, it may throw. */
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

  /** A change is due, which may be the visit's own. `true` takes it out of the engine's hands. */
  diverts?: (visit: Visit, next: Visit | undefined, cause: Cause, isOwn?: true) => true | undefined;
  /** A visit or a departure has ended. */
  ended?: (visit: Visit) => void;
  /** The exit hooks of an ended visit are about to run. */
  leaving?: (visit: Visit, next: Visit | undefined) => void;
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

  /** On a root, before a call from outside any step reads the time or makes a request. */
  catchingUp?: (root: Machine, isRequest?: boolean) => void;

  /** On a root whose queue has run dry. `true` says that there may be new requests. */
  drained?: (root: Machine) => true | undefined;
  /** Whether `settled()` has more to wait for than the machine's own hooks and change. */
  isBusy?: (machine: Machine) => true | undefined;
  /** The machine is to be as it was when new. Its visits have ended. */
  forget?: (machine: Machine, cause: Cause) => void;
  /** All that was bound to a graph is about to be dropped. */
  clearing?: (graph: Graph) => void;
}
