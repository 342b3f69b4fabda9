// Where a rule or a sequence leads: a state, a computed one, or a state of another machine.
import { change, commit } from '../core/engine.js';
import type { Graph } from '../core/graph.js';
import type { Cause, Obstacle } from '../core/moments.js';
import type { Node } from '../core/node.js';
import type { StateId } from '../core/type-helpers.js';
import { Visit } from '../core/visit.js';
import type { ComputedTarget } from './computed.js';
import { carries } from './time.js';

/** A place that a target can lead to, for diagrams. `origin` is where the machine began. */
export interface Candidate {
  readonly to: Node | 'origin';
  readonly label?: string | undefined;
  /** For a jump: the graph that the state belongs to. */
  readonly graph?: Graph;
}

/** The way from a visit to a state anywhere in its tree. */
export interface Route {
  readonly target: Node;
  whyClosed(cause: Cause): Obstacle | undefined;
  whyVetoed(cause: Cause): Obstacle | undefined;
  take(cause: Cause, data: unknown, carry: number | undefined, isAtOnce: boolean): boolean;
}

/** A target as it was declared. */
export type Target = Node | ComputedTarget;
/** Where a target leads at one moment. */
export type Destination = Node | Route;

/** Stands for a change that is only being asked about. */
export const PROBE: Cause = { kind: 'probe' };

/** What `weighted` and `stateOf` return. It becomes a target once it is given to a graph. */
export class UnboundTarget {
  constructor(
    /** Throws if it does not suit the graph. */
    readonly check: (graph: Graph) => void,
    readonly bindTo: (graph: Graph) => ComputedTarget,
  ) {}
}

/** Refuses a user's target that does not suit the graph, which it leaves as it is. */
export function checkTarget(graph: Graph, to: unknown): void {
  if (to instanceof UnboundTarget) to.check(graph);
  else graph.find(to as StateId);
}

/** Reads a user's target. */
export function targetIn(graph: Graph, to: unknown): Target {
  return to instanceof UnboundTarget ? to.bindTo(graph) : graph.node(to as StateId);
}

export function isComputed(target: Target): target is ComputedTarget {
  return 'pick' in target;
}

export function isRoute(destination: Destination): destination is Route {
  return 'take' in destination;
}

/** Goes to an open destination: at once, or else as the visit's own `go` does. */
export function travel(
  to: Destination,
  visit: Visit,
  cause: Cause,
  data: unknown,
  carry: number | undefined,
  isAtOnce: boolean,
): void {
  if (isRoute(to)) {
    to.take(cause, data, carry, isAtOnce);
    return;
  }
  const next = new Visit(visit.machine, to, data);
  if (carry !== undefined) carries.set(next, carry);
  if (isAtOnce) change(visit, next, cause);
  else commit(visit, next, cause);
}

/** The places that a target can lead to. */
export function candidatesOf(target: Target | undefined, label?: string): readonly Candidate[] {
  if (!target) return [];
  const candidates: readonly Candidate[] = isComputed(target)
    ? target.candidates
    : [{ to: target }];
  return candidates.map((candidate) => ({ ...candidate, label: candidate.label ?? label }));
}
