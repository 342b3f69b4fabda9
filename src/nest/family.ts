import {
  Machine,
  Phase,
  STOP,
  Slot,
  Visit,
  begin,
  change,
  commit,
  fail,
  holdOf,
  latestVisit,
  postpone,
  release,
  tick,
  whyRefused,
  type Message,
  type Node,
  type StateId,
} from '../seam/index.js';
import { childFor, freeDropped } from './children.js';
import { nextLegs } from './next-leg.js';
import { NONE, families, links, regionsOf, type Link, type Region } from './tree.js';

/** Set on a visit that deep history has brought back, whose children then come back too. */
export const recalled = /* @__PURE__ */ new Slot<Visit, true>();

type Offer = (visit: Visit, message: Message) => boolean;

/** The children of one visit. */
export class Family {
  regions: readonly Region[] = NONE;
  /** One for each region. One that has been stopped is passed over. */
  children: readonly Machine[] = NONE;
  /** Kept beside the array, which for a crowd of trees is two cache misses away. */
  private firstChild: Machine | undefined = undefined;
  /** Those that were running when the visit ended. */
  private leaving: readonly Machine[] | undefined = undefined;
  /** The regions whose children are still to be started. */
  private waiting: readonly Region[] = NONE;

  constructor(readonly visit: Visit) {
    families.set(visit, this);
  }

  get active(): readonly Machine[] {
    return this.leaving ?? this.children.filter((child) => child.running);
  }

  hasStarted(region: Region): boolean {
    return this.startedIn(region) !== undefined;
  }

  /** A region's child, once that has been started. */
  startedIn(region: Region): Machine | undefined {
    const index = this.regions.indexOf(region);
    const isWaiting = this.waiting.length > 0 && this.waiting.includes(region);
    return index < 0 || isWaiting ? undefined : this.children[index];
  }

  /** Ticks the regions from `first` on. If an async exit interrupts that, it goes on afterwards. */
  tick(first: number): void {
    const { regions, visit } = this;
    for (let index = first; index < regions.length && visit.phase === Phase.Live; index++) {
      const child = (index === 0 ? this.firstChild : this.children[index]) as Machine;
      if (child.visit === undefined) continue;
      tick(child.root, child);
      if (holdOf(child) !== undefined) {
        this.tickLater(index + 1);
        return;
      }
      // An exit whose edge was closed when the child reached it may be open by now.
      if (regions[index]?.exits.size) this.followExit(child, index);
    }
  }

  /** Offers an event to each region, also after an async exit. Says whether one has taken it. */
  offer(offerOne: Offer, message: Message, children: readonly Machine[] = this.active): boolean {
    let wasTaken = false;
    for (const [index, { visit, root }] of children.entries()) {
      // A region's jump may end the visits of later ones, or start them again under a new parent.
      if (this.visit.phase === Phase.Ended) break;
      if (holdOf(root)) {
        postpone(root, () => this.offer(offerOne, message, children.slice(index)));
        break;
      }
      if (visit && offerOne(visit, message)) wasTaken = true;
    }
    return wasTaken;
  }

  stop(): void {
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
    const regions = regionsOf(node);
    const children = new Array<Machine>(regions.length);
    for (let index = 0; index < regions.length; index++) {
      const child = (children[index] = childFor(machine, regions[index] as Region));
      if (!child.running) (links.get(child) as Link).family = this;
    }
    this.regions = regions;
    this.children = children;
    this.firstChild = children[0];
    this.waiting = waiting;
  }

  /** Sends the parent on, if this child is in one of its exits. */
  followExit(child: Machine, index: number = this.children.indexOf(child)): void {
    const { visit } = this;
    const node = child.visit?.node;
    const to = node && this.regions[index]?.exits.get(node);
    if (!to || visit.phase >= Phase.Leaving) return;
    const cause = { kind: 'exit', label: node.name, reenter: true };
    if (!whyRefused(visit.machine, visit.node, to, cause))
      commit(visit, new Visit(visit.machine, to), cause);
  }

  private tickLater(first: number): void {
    const { visit } = this;
    postpone(visit.machine, () => {
      this.tick(first);
      if (!holdOf(visit.machine)) visit.machine.graph.moments.afterTick?.(visit);
    });
  }

  private regroup(): void {
    const { regions, children, visit } = this;
    this.gather(regionsOf(visit.node).filter((region) => !this.hasStarted(region)));
    const dropped = children.filter((_, index) => !this.regions.includes(regions[index] as Region));
    if (dropped.length) {
      dropped.reverse().forEach(stop);
      release(visit.machine);
      freeDropped(visit.machine);
    }
    this.regions.forEach((region, index) => {
      if (this.hasStarted(region)) return;
      this.waiting = this.waiting.length > 1 ? this.waiting.slice(1) : NONE;
      try {
        this.start(region, index);
      } catch (error) {
        fail(visit.machine, error);
      }
    });
  }

  private start(region: Region, index: number): void {
    const child = this.children[index] as Machine;
    if (!child.running) {
      begin(firstVisit(child, region, this.visit));
      return;
    }
    // An idle stand-in keeps this family from ticking and stopping a child that is not its own.
    this.children = this.children.map((other, at) =>
      at === index ? new Machine(child.graph, undefined) : other,
    );
    this.firstChild = this.children[0];
    throw child.graph.error(
      'invalid-nesting',
      'this machine is running elsewhere. Nest a definition instead.',
    );
  }
}

/** Where a child starts: on a jump's way, else by history, by `entry`, or in its initial state. */
function firstVisit(child: Machine, region: Region, parent: Visit): Visit {
  const way = nextLegs.get(parent);
  if (way?.region === region) return way.next;

  const isDeep = region.history === 'deep' || recalled.get(parent);
  const last = region.history || isDeep ? resumableVisit(child, region) : undefined;
  if (!last) return new Visit(child, pickEntry(region, parent) ?? child.graph.initialNode());
  const visit = new Visit(child, last.node, last.data);
  if (isDeep) recalled.set(visit, true);
  return visit;
}

/** A child's last visit, if history may come back to its state. */
export function resumableVisit(child: Machine, { final, exits }: Region): Visit | undefined {
  const last = latestVisit(child);
  return last && !last.node.disabled && !final.has(last.node) && !exits.has(last.node)
    ? last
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

function stop({ visit }: Machine): void {
  if (visit) change(visit, undefined, STOP);
}
