import {
  Phase,
  attach,
  begin,
  commit,
  extend,
  fail,
  heldOf,
  isOpen,
  nameOf,
  recordsOf,
  release,
  type Graph,
  type Machine,
  type Node,
  type Part,
  type StateId,
  type Visit,
} from '../seam/index.js';
import { NO_REGIONS, childFor, regionsOf, type Region } from './region.js';

declare module '../core/records.js' {
  interface VisitRecords {
    family?: Family;
  }
  interface MachineRecords {
    /** On a child: the family that it last ran in. */
    home?: Family;
  }
}

/** The children of one visit, one for each region. */
export class Family implements Part {
  /** The state's regions when the children were last brought up to date. */
  private described: readonly Region[] = NO_REGIONS;
  regions: readonly Region[] = NO_REGIONS;
  children: readonly Machine[] = [];
  /** Those that were running when the visit ended. They count as active until the arrival. */
  private leaving: readonly Machine[] | undefined = undefined;

  constructor(readonly visit: Visit) {
    recordsOf(visit).family = this;
    attach(visit, this);
  }

  get active(): readonly Machine[] {
    return this.leaving ?? this.children.filter((child) => child.running);
  }

  tick(dt: number): void {
    this.sync();
    const { children, visit } = this;
    for (let index = 0; index < children.length; index++) {
      const child = children[index] as Machine;
      if (visit.phase !== Phase.Live || heldOf(child)) return;
      if (!child.visit || !child.running) continue;
      child.graph.engine.tick(child.visit, dt);
      // An exit whose edge was closed when the child reached it may be open by now.
      if (this.regions[index]?.exits.size) this.followExit(child);
    }
  }

  end(): void {
    this.leaving = this.active;
    [...this.leaving].reverse().forEach(stop);
  }

  /** Starts and stops children to match the state's regions, which can change during a visit. */
  sync(): void {
    if (regionsOf(this.visit.node) !== this.described) this.regroup();
  }

  /** Takes in the children of the state's regions as they are, without starting any. */
  gather(): void {
    const { machine, node } = this.visit;
    this.described = regionsOf(node);
    this.regions = [];
    this.children = [];
    for (const region of this.described) this.join(region, childFor(machine, region));
  }

  /** Sends the parent on, if this child is in one of its exits. */
  followExit(child: Machine): void {
    const { visit } = this;
    const node = child.running ? child.visit?.node : undefined;
    const to = node && this.regions[this.children.indexOf(child)]?.exits.get(node);
    if (to && visit.phase === Phase.Live && isOpen(visit, to)) {
      commit(visit, to, { kind: 'exit', label: nameOf(child.graph, node.id) });
    }
  }

  private regroup(): void {
    const { machine, node } = this.visit;
    const { regions, children } = this;
    this.described = regionsOf(node);
    const dropped = children.filter(
      (_, index) => !this.described.includes(regions[index] as Region),
    );
    if (dropped.length) {
      dropped.reverse().forEach(stop);
      release(machine);
    }
    this.regions = [];
    this.children = [];
    for (const region of this.described) {
      const child = childFor(machine, region);
      if (regions.includes(region)) this.join(region, child);
      else this.start(region, child);
    }
  }

  private join(region: Region, child: Machine): void {
    this.regions = [...this.regions, region];
    this.children = [...this.children, child];
    recordsOf(child).home = this;
  }

  private start(region: Region, child: Machine): void {
    try {
      if (child.running)
        throw child.graph.error(
          'invalid-nesting',
          'is running elsewhere. Nest a definition instead.',
        );
      const last = child.visit;
      const resumes =
        region.history &&
        last?.node.enabled &&
        !region.final.has(last.node) &&
        !region.exits.has(last.node);
      const node = resumes ? last.node : (pickEntry(region, this.visit) ?? child.graph.first());
      this.join(region, child);
      begin(child, node, resumes ? last.data : undefined);
    } catch (error) {
      fail(this.visit.machine, error);
    }
  }
}

function pickEntry({ entry, graph }: Region, visit: Visit): Node | undefined {
  try {
    const id = entry?.(visit) as StateId | undefined;
    return id === undefined ? undefined : graph.node(id);
  } catch (error) {
    fail(visit.machine, error);
    return undefined;
  }
}

function stop(child: Machine): void {
  if (child.visit && child.running) child.graph.engine.change(child.visit, undefined);
}

function startFamily(visit: Visit): void {
  if (visit.node.records?.regions?.length && !visit.records?.family) new Family(visit).sync();
}

function followExit({ machine }: Visit): void {
  machine.records?.home?.followExit(machine);
}

/** Gives a state these regions. A machine that is in the state follows on its next tick. */
export function setRegions(graph: Graph, node: Node, regions: readonly Region[]): void {
  recordsOf(node).regions = regions;
  const engine = extend(graph);
  engine.add('afterEnter', startFamily);
  engine.add('beforeTick', startFamily);
  for (const region of regions) extend(region.graph).add('afterEnter', followExit);
}
