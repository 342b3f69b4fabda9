// Where a rule or a sequence leads, as it was declared: to a state, or to one that is worked out.
import {
  declare,
  fail,
  passes,
  type Cause,
  type Graph,
  type Hook,
  type Node,
  type Obstacle,
  type StateId,
  type Visit,
} from '../seam/index.js';
import { whyRefusedTo, type Destination } from './destination.js';

export type Target = Node | ComputedTarget;

/** A state that a target can lead to, for diagrams. `origin` is where the machine began. */
export interface Candidate {
  readonly to: Node | 'origin';
  readonly label?: string | undefined;
  /** For a jump: the graph that the state belongs to. */
  readonly graph?: Graph | undefined;
}

/** Says where a target leads now. A probe only asks whether there is a way, and draws nothing. */
export type Picker = (visit: Visit, cause: Cause, isProbe?: boolean) => Destination | undefined;

interface Traits {
  /** Whether it is drawn by chance, and so only once its rule's guard has agreed. */
  readonly isDrawn?: true;
  /** Whether the source's visit may outlive the change. */
  readonly mayStay?: true;
}

/** A target that has to be worked out each time. A program without any bundles none of this. */
export class ComputedTarget {
  constructor(
    readonly candidates: readonly Candidate[],
    readonly pick: Picker,
    readonly traits: Traits = {},
  ) {}

  /** Where it leads from this visit, be that open or not. */
  resolve(visit: Visit, cause: Cause, isProbe?: boolean): Destination | undefined {
    try {
      return this.pick(visit, cause, isProbe);
    } catch (error) {
      fail(visit.machine, error);
      return undefined;
    }
  }

  /** Where it leads now, if that is open and the guard agrees, or else why not. */
  judge(
    visit: Visit,
    cause: Cause,
    guard: Hook | undefined,
    payload: unknown,
    isProbe?: boolean,
  ): Destination | Obstacle {
    const { isDrawn } = this.traits;
    if (isDrawn && !passes(guard, visit, payload)) return 'guard';
    const to = this.resolve(visit, cause, isProbe);
    if (to === undefined) return 'nowhere';
    return whyRefusedTo(to, visit, cause, isDrawn ? undefined : guard, payload, isProbe) ?? to;
  }
}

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
  return to instanceof UnboundTarget ? to.bindTo(graph) : declare(graph.node(to as StateId));
}

export function isComputed(target: Target): target is ComputedTarget {
  return 'pick' in target;
}

/** The states that a target can lead to. */
export function candidatesOf(target: Target | undefined, label?: string): readonly Candidate[] {
  if (!target) return [];
  if (!isComputed(target)) return [{ to: target, label }];
  return target.candidates.map((own) => ({
    to: own.to,
    label: own.label ?? label,
    graph: own.graph,
  }));
}
