// The way from a visit to a state of any machine in its tree.
import {
  Phase,
  Visit,
  carries,
  change,
  commit,
  request,
  whyClosed,
  type Cause,
  type Graph,
  type Machine,
  type Node,
  type Obstacle,
  type Route,
} from '../seam/index.js';
import { childFor } from './children.js';
import { onward } from './onward.js';
import { locate, type Leg } from './places.js';
import { visitAbove, type Region } from './tree.js';

/** A state on the way down, and the region that leads on from it. The target has none. */
interface Stop {
  readonly machine: Machine;
  readonly node: Node;
  readonly region: Region | undefined;
}

export class Jump implements Route {
  /** From the outermost state that is not active yet, or else the target, down to the target. */
  private readonly stops: [Stop, ...Stop[]];
  /** The visit that the first of them replaces. */
  private readonly leaving: Visit | undefined;
  /** Whether that is the source, or is around it. */
  readonly endsSource: boolean;

  constructor(
    private readonly source: Visit,
    private readonly graph: Graph,
    readonly target: Node,
  ) {
    const lineage: Visit[] = [];
    for (let visit: Visit | undefined = source; visit; visit = visitAbove(visit.machine))
      lineage.push(visit);
    // The source's own line counts even where it is paused under another state.
    const visitOf = (machine: Machine): Visit | undefined =>
      lineage.find((visit) => visit.machine === machine) ?? machine.visit;

    const { top, legs } = locate(lineage, graph);
    const stops = stopsAlong(top, legs, target);
    const first = stops.findIndex(({ machine, node }) => visitOf(machine)?.node !== node);
    this.stops = stops.slice(first) as [Stop, ...Stop[]]; // With none, -1 leaves the target.
    this.leaving = visitOf(this.stops[0].machine);
    this.endsSource = lineage.includes(this.leaving as Visit);
  }

  /** Whether the machine that must change is yet to be started, as it is in its parent's enter hook. */
  get isEarly(): boolean {
    return !this.leaving;
  }

  whyClosed(cause: Cause): Obstacle | undefined {
    const { leaving } = this;
    if (!leaving) return 'stopped';
    return this.firstObstacle(({ machine, node }, from) => whyClosed(machine, from, node, cause));
  }

  whyVetoed(cause: Cause): Obstacle | undefined {
    return this.firstObstacle(({ machine, node }, from) =>
      machine.graph.moments.vetoes?.(machine, from, node, cause),
    );
  }

  take(cause: Cause, data: unknown, carry: number | undefined, isAtOnce: boolean): boolean {
    const { source, stops } = this;
    const leaving = this.leaving as Visit;
    const next = this.plan(data, carry);
    const isBelow = !this.endsSource && isInside(leaving, source);
    // During a tick, the machines around and beside the source are not to be changed under it.
    if (isAtOnce && (!isTicking(cause) || leaving === source || isBelow)) {
      change(leaving, next, cause);
      return true;
    }
    if (this.endsSource) return commit(source, next, cause);
    return request(stops[0].machine, () => this.retry(cause, data, carry));
  }

  /** At a queued jump's turn, when the tree may have moved on. */
  retry(cause: Cause, data: unknown, carry: number | undefined): boolean {
    const { source, graph, target } = this;
    if (source.phase === Phase.Ended) return false;
    const jump = new Jump(source, graph, target);
    if (!jump.passes(cause)) return false;
    change(jump.leaving as Visit, jump.plan(data, carry), cause);
    return true;
  }

  /** The whole test. A refusal is told to those who trace. */
  passes(cause: Cause): boolean {
    const obstacle = this.whyClosed(cause) ?? this.whyVetoed(cause);
    if (obstacle)
      this.source.machine.graph.moments.refused?.(this.source, this.target, obstacle, cause);
    return !obstacle;
  }

  /** Only the first stop has an edge to test. The others are entered from nowhere. */
  private firstObstacle(
    test: (stop: Stop, from: Node | undefined) => Obstacle | undefined,
  ): Obstacle | undefined {
    for (const [index, stop] of this.stops.entries()) {
      const obstacle = test(stop, index ? undefined : this.leaving?.node);
      if (obstacle) return obstacle;
    }
    return undefined;
  }

  /** Makes the visits of the way, and returns the first. The payload and carry go to the last. */
  private plan(data: unknown, carry: number | undefined): Visit {
    let next: Visit | undefined;
    for (const { machine, node, region } of [...this.stops].reverse()) {
      const visit = new Visit(machine, node, next ? undefined : data);
      if (next && region) onward.set(visit, { region, next });
      else carries.set(visit, carry);
      next = visit;
    }
    return next as Visit;
  }
}

function stopsAlong(top: Machine, legs: readonly Leg[], target: Node): Stop[] {
  let machine = top;
  const stops: Stop[] = legs.map(({ node, region }) => {
    const stop = { machine, node, region };
    machine = childFor(machine, region);
    return stop;
  });
  return [...stops, { machine, node: target, region: undefined }];
}

function isInside(visit: Visit, outer: Visit): boolean {
  const above = visitAbove(visit.machine);
  return !!above && (above === outer || isInside(above, outer));
}

function isTicking({ kind }: Cause): boolean {
  return kind === 'when' || kind === 'after';
}
