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
  Machine,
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

const NO_CHILDREN: readonly Machine[] = [];

/** The children of one visit. */
export class Family implements Part {
  next: Part | undefined = undefined;
  regions: readonly Region[] = NO_REGIONS;
  /** One for each region. One that has been stopped is passed over. */
  children: readonly Machine[] = NO_CHILDREN;
  /** Kept beside the array, which for a crowd of trees is two cache misses away. */
  private firstChild: Machine | undefined = undefined;
  /** Those that were running when the visit ended. They count as active until the arrival. */
  private leaving: readonly Machine[] | undefined = undefined;

  /** The regions whose children are still to be started. */
  private waiting: readonly Region[] = NO_REGIONS;

  constructor(readonly visit: Visit) {
    recordsOf(visit).family = this;
    attach(visit, this);
  }

  get active(): readonly Machine[] {
    return this.leaving ?? this.children.filter((child) => child.running);
  }

  hasStarted(region: Region): boolean {
    return this.regions.includes(region) && !this.waiting.includes(region);
  }

  tick(dt: number): void {
    this.sync();
    const { regions, visit } = this;
    for (let index = 0; index < regions.length; index++) {
      const child = (index === 0 ? this.firstChild : this.children[index]) as Machine;
      if (visit.phase !== Phase.Live || heldOf(child) !== undefined) return;
      if (child.visit === undefined || !child.running) continue;
      child.graph.engine.tick(child.visit, dt);
      // An exit whose edge was closed when the child reached it may be open by now.
      if (regions[index]?.exits.size) this.followExit(child);
    }
  }

  end(): void {
    this.leaving = this.active;
    [...this.leaving].reverse().forEach(stop);
  }

  /** Starts and stops children to match the state's regions, which can change during a visit. */
  sync(): void {
    if (regionsOf(this.visit.node) !== this.regions || this.waiting.length) this.regroup();
  }

  /** Takes in the children of the state's regions as they are, without starting any. */
  gather(waiting: readonly Region[]): void {
    const { machine, node } = this.visit;
    this.regions = regionsOf(node);
    this.children = this.regions.map((region) => childFor(machine, region));
    this.firstChild = this.children[0];
    this.waiting = waiting;
    for (const child of this.children) if (!child.running) recordsOf(child).home = this;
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
    const { regions, children } = this;
    this.gather(regionsOf(this.visit.node).filter((region) => !this.hasStarted(region)));
    const dropped = children.filter((_, index) => !this.regions.includes(regions[index] as Region));
    if (dropped.length) {
      dropped.reverse().forEach(stop);
      release(this.visit.machine);
    }
    this.regions.forEach((region, index) => {
      if (this.hasStarted(region)) return;
      this.waiting = this.waiting.length > 1 ? this.waiting.slice(1) : NO_REGIONS;
      this.start(region, index);
    });
  }

  private start(region: Region, index: number): void {
    const child = this.children[index] as Machine;
    try {
      if (child.running) {
        // An idle stand-in keeps this family from ticking and stopping a child that is not its own.
        this.children = this.children.map((other, at) =>
          at === index ? new Machine(child.graph, undefined) : other,
        );
        this.firstChild = this.children[0];
        throw child.graph.error(
          'invalid-nesting',
          'is running elsewhere. Nest a definition instead.',
        );
      }
      const last = rememberedVisit(region, child);
      begin(child, last?.node ?? pickEntry(region, this.visit) ?? child.graph.first(), last?.data);
    } catch (error) {
      fail(this.visit.machine, error);
    }
  }
}

/** The visit that history brings a child back to, if any. */
function rememberedVisit({ history, final, exits }: Region, { visit }: Machine): Visit | undefined {
  return history && visit?.node.enabled && !final.has(visit.node) && !exits.has(visit.node)
    ? visit
    : undefined;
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
  if (visit.node.records?.regions?.length) (visit.records?.family ?? new Family(visit)).sync();
}

/** For a state that got its first region during the visit. */
function startLateFamily(visit: Visit): void {
  if (visit.records?.family === undefined) startFamily(visit);
}

function tellHome({ machine }: Visit): void {
  machine.records?.home?.followExit(machine);
}

/** Gives a state these regions. A machine that is in the state follows on its next tick. */
export function setRegions(graph: Graph, node: Node, regions: readonly Region[]): void {
  recordsOf(node).regions = regions;
  const engine = extend(graph);
  engine.add('afterEnter', startFamily);
  engine.add('beforeTick', startLateFamily);
  for (const region of regions) extend(region.graph).add('afterEnter', tellHome);
}
