// The way from a visit to a state of any machine in its tree.
import {
  Visit,
  attach,
  change,
  commit,
  fail,
  hasEnded,
  hasQueue,
  holdOf,
  refuse,
  request,
  whyClosed,
  type Cause,
  type Graph,
  type Machine,
  type Node,
  type Obstacle,
} from '../seam/index.js';
import { carries, whyRefusedTo, whyVetoed, type Route } from '../targets/internal.js';
import { lineageOf, locate } from './addresses.js';
import { childFor } from './children.js';
import { jumpingOut } from './jumping-out.js';
import { nextLegs } from './next-leg.js';
import { childIn, type Leg, type Region } from './tree.js';

/** A state that a jump enters, and the region that leads on from it. The target has none. */
interface Waypoint {
  readonly machine: Machine;
  readonly node: Node;
  readonly region?: Region;
}

type EdgeTest = typeof whyClosed;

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

  constructor(
    private readonly source: Visit,
    private readonly graph: Graph,
    readonly target: Node,
    /** Whether its turn has come, so that nothing is left to happen first. */
    private readonly isDue = false,
  ) {
    const { top, legs } = locate(source, graph);
    let visit: Visit | undefined = top;
    let depth = 0;
    for (const { node, region } of legs) {
      if (visit?.node !== node) break;
      const child: Machine | undefined = childIn(visit, region);
      this.isEarly = !child && !isDue && !region.fsm?.running;
      visit = child?.visit;
      depth++;
    }
    this.waypoints = waypointsAlong(top.machine, legs, target).slice(depth);
    this.leaving = visit;
    this.endsSource = visit === top;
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
    if (hasEnded(source)) return false;
    let jump: Jump;
    try {
      jump = new Jump(source, graph, target, true);
    } catch (error) {
      fail(source.machine, error);
      return false;
    }
    const obstacle = whyRefusedTo(jump, source, cause);
    if (obstacle) return refuse(source, target, obstacle, cause);
    change(jump.leaving as Visit, jump.plan(data, carry), jump.causeOf(cause));
    return true;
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
    if (this.isDue || this.endsSource || (kind !== 'jump' && kind !== 'sequence')) return false;
    return hasQueue(this.source.machine) || !!holdOf(this.source.machine);
  }

  /** A wildcard rule speaks for the paused states of its own machine, and of no other. */
  private causeOf(cause: Cause): Cause {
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
