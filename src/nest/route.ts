// The way from a visit to a state of any machine in its tree.
import {
  Phase,
  Visit,
  attach,
  carries,
  change,
  commit,
  fail,
  request,
  whyClosed,
  type Cause,
  type Graph,
  type Machine,
  type Node,
  type Obstacle,
  type Route,
} from '../seam/index.js';
import { lineageOf, locate, revisionOf, visitBelow, type Leg } from './addresses.js';
import { childFor } from './children.js';
import { jumpingOut } from './jumping-out.js';
import { nextLegs } from './next-leg.js';
import { families, type Region } from './tree.js';

/** A state that a jump enters, and the region that leads on from it. The target has none. */
interface Waypoint {
  readonly machine: Machine;
  readonly node: Node;
  readonly region?: Region;
}

type EdgeTest = typeof whyClosed;

const whyVetoed: EdgeTest = (machine, from, to, cause) =>
  machine.graph.moments.vetoes?.(machine, from, to, cause);

/** A jump as the tree stands now. Making one changes no state. */
export class Jump implements Route {
  /** From the outermost state that is not active yet, or else the target, down to the target. */
  private readonly waypoints: readonly Waypoint[];
  /** The visit that the first waypoint replaces. A child that does not run has none. */
  private readonly leaving: Visit | undefined;
  /** Whether that child is about to be started, as it is in its parent's enter hook. */
  private readonly isEarly: boolean = false;
  /** Whether `leaving` is the source, or is around it. */
  private readonly endsSource: boolean;
  private readonly revision: number;

  constructor(
    private readonly source: Visit,
    private readonly graph: Graph,
    readonly target: Node,
  ) {
    const { top, legs } = locate(source, graph);
    let visit: Visit | undefined = top;
    let depth = 0;
    for (const { node, region } of legs) {
      if (visit?.node !== node) break;
      this.isEarly = !families.get(visit)?.hasStarted(region);
      visit = visitBelow(visit, region);
      depth++;
    }
    this.waypoints = waypointsAlong(top.machine, legs, target).slice(depth);
    this.leaving = visit;
    this.endsSource = visit === top;
    this.revision = revisionOf(source.machine);
  }

  /** Whether the tree still stands as it did. */
  get isFresh(): boolean {
    return this.revision === revisionOf(this.source.machine);
  }

  whyClosed(cause: Cause): Obstacle | undefined {
    if (!this.leaving && !this.isEarly) return 'stopped';
    const obstacle = this.firstObstacle(whyClosed, cause);
    return obstacle === 'current' && this.followsRequests(cause) ? undefined : obstacle;
  }

  whyVetoed(cause: Cause): Obstacle | undefined {
    // Which edge an early jump takes shows only at its turn.
    return this.leaving && this.firstObstacle(whyVetoed, cause);
  }

  take(cause: Cause, data: unknown, carry: number | undefined, isAtOnce: boolean): boolean {
    const { source, graph, target, leaving } = this;
    // A tick is still under way in the machines around and beside the source, so those must wait.
    if (isAtOnce && leaving && (cause.kind === 'event' || lineageOf(leaving).includes(source))) {
      change(leaving, this.plan(data, carry), this.causeOf(cause));
      return true;
    }
    if (!this.endsSource)
      return request(source.machine, () => Jump.make(source, graph, target, cause, data, carry));
    if (leaving !== source) attach(source.machine.graph, jumpingOut);
    return commit(source, this.plan(data, carry), this.causeOf(cause));
  }

  /** Judges and makes a jump whose turn has come. An error has no caller to go to by then. */
  static make(
    source: Visit,
    graph: Graph,
    target: Node,
    cause: Cause,
    data: unknown,
    carry?: number,
  ): boolean {
    if (source.phase === Phase.Ended) return false;
    let jump: Jump;
    try {
      jump = new Jump(source, graph, target);
    } catch (error) {
      fail(source.machine, error);
      return false;
    }
    if (!jump.leaving) return jump.refuse('stopped', cause);
    const obstacle = jump.firstObstacle(whyClosed, cause) ?? jump.whyVetoed(cause);
    if (obstacle) return jump.refuse(obstacle, cause);
    change(jump.leaving, jump.plan(data, carry), jump.causeOf(cause));
    return true;
  }

  /** Tells those who trace. */
  refuse(obstacle: Obstacle, cause: Cause): false {
    const { source, target } = this;
    source.machine.graph.moments.refused?.(source, target, obstacle, cause);
    return false;
  }

  /** Only the first waypoint has an edge to test. The others are entered from nowhere. */
  private firstObstacle(test: EdgeTest, cause: Cause): Obstacle | undefined {
    let from = this.leaving?.node;
    for (const { machine, node } of this.waypoints) {
      const obstacle = test(machine, from, node, cause);
      if (obstacle !== undefined) return obstacle;
      from = undefined;
    }
    return undefined;
  }

  /** Whether a call's jump would queue up behind others, which may yet leave its target. */
  private followsRequests({ kind }: Cause): boolean {
    if (this.endsSource || (kind !== 'jump' && kind !== 'sequence')) return false;
    const { backlog } = this.source.machine.root;
    return !!(backlog?.hold ?? backlog?.head);
  }

  /** A wildcard rule speaks for the paused states of its own machine, and of no other. */
  private causeOf(cause: Cause & { readonly wildcard?: boolean }): typeof cause {
    const isForeign = this.leaving?.machine !== this.source.machine;
    return cause.wildcard && isForeign ? { ...cause, wildcard: false } : cause;
  }

  /** Makes the visits of the way, and returns the first. The payload and carry go to the last. */
  private plan(data: unknown, carry: number | undefined, index = 0): Visit {
    const { machine, node, region } = this.waypoints[index] as Waypoint;
    const visit = new Visit(machine, node, region ? undefined : data);
    if (region) nextLegs.set(visit, { region, next: this.plan(data, carry, index + 1) });
    else carries.set(visit, carry);
    return visit;
  }
}

function waypointsAlong(
  machine: Machine,
  [leg, ...rest]: readonly Leg[],
  target: Node,
): Waypoint[] {
  if (!leg) return [{ machine, node: target }];
  return [{ machine, ...leg }, ...waypointsAlong(childFor(machine, leg.region), rest, target)];
}
