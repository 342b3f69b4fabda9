// How trees attach to the engine: one extra for a parent's graph, and one for a child's.
import {
  Order,
  Visit,
  attach,
  departuresOf,
  forget,
  holdOf,
  isAttached,
  isBusy,
  isLive,
  latestVisit,
  momentsOf,
  type Extra,
  type Graph,
  type Node,
} from '../seam/index.js';
import { addFamily, adopt, freeDropped, freeing } from './children.js';
import { followExit, stopAll, tickChildren } from './family.js';
import { noteNewRegions } from './revision.js';
import { hasNoChildYet, syncChildren } from './start.js';
import {
  NONE,
  childrenOf,
  families,
  graphsIn,
  isInSync,
  links,
  parentOf,
  regions,
  regionsOf,
  spawnedChildren,
  spread,
  type Region,
} from './tree.js';

const parent: Extra = {
  order: Order.Parent,
  afterEnter: syncChildren,
  beforeTick(machine) {
    // As after an entry, the first children that a visit gets start before its update hooks.
    const visit = machine.visit as Visit;
    if (hasNoChildYet(visit) && !holdOf(machine)) syncChildren(visit);
  },
  afterUpdate(visit) {
    const family = families.get(visit);
    if (family === undefined || !isLive(visit)) return;
    if (!isInSync(family)) {
      if (hasNoChildYet(visit)) return; // They start with the next tick, as in a visit with no family.
      syncChildren(visit);
    }
    tickChildren(family, 0);
  },
  leaving(visit) {
    const family = families.get(visit);
    if (!family) return;
    stopAll((family.stoppedChildren = childrenOf(visit)));
    if (family.regions.some((region) => region.isDropped)) freeDropped(visit.machine);
  },
  isBusy: (machine) => childrenOf(latestVisit(machine)).some((inner) => isBusy(inner)) || undefined,
  forget(machine, cause) {
    for (const inner of spawnedChildren.get(machine)?.values() ?? NONE)
      if (parentOf(inner) === machine) forget(inner, cause);
  },
  hydrated(visit, place) {
    const all = regionsOf(visit.node);
    if (!all.length) return;
    // The next tick sees to a child that needs the user's `entry`, or is running elsewhere.
    const family = addFamily(visit);
    all.forEach((region, index) => {
      const { graph, fsm } = region;
      if (graph.initial && !fsm?.running) place(new Visit(adopt(family, index), graph.initial));
      else (family.waiting ??= new Set()).add(region);
    });
  },
  clearing(graph) {
    for (const node of graph.nodes.values()) setRegions(graph, node, NONE);
  },
  planning(visit, agenda) {
    // The next tick will start or stop a child, whose deadlines only show then.
    const family = families.get(visit);
    if (family ? !isInSync(family) : regionsOf(visit.node).length) agenda.add(0);
  },
};

const child: Extra = {
  order: Order.Child,
  afterEnter({ machine }) {
    followExit(machine);
  },
  // A child that its parent has stopped has no change of its own, but its exit may be async.
  isBusy: (machine) => departuresOf(machine).some((one) => one.machine === machine) || undefined,
  forget(machine) {
    const link = links.get(machine);
    if (link) link.family = undefined;
  },
  planning({ machine, node }, agenda) {
    if (links.get(machine)?.region?.exits.has(node)) agenda.needsTicks = true; // It is closed.
  },
};

/** Whether `inner` is `outer`, or is nested anywhere inside it. */
export function contains(outer: Graph, inner: Graph): boolean {
  return isAttached(inner, child) ? graphsIn(outer).has(inner) : inner === outer;
}

/** Gives a state one more region. A machine that is in the state follows on its next tick. */
export function addRegion(graph: Graph, node: Node, region: Region): void {
  const all = regions.get(node)?.all ?? [];
  all.push(region);
  regions.set(node, { all, copy: undefined });
  tieIn(graph, [region]);
}

/** As `addRegion`, but gives the state these regions in place of those that it had. */
export function setRegions(graph: Graph, node: Node, fresh: readonly Region[]): void {
  const kept = new Set(fresh);
  const dropped = regionsOf(node).filter((region) => !kept.has(region));
  regions.set(node, { all: [...fresh], copy: undefined });
  if (dropped.length) attach(graph, freeing);
  for (const region of dropped) {
    region.isDropped = true;
    const owner = region.fsm && parentOf(region.fsm);
    if (owner) freeDropped(owner);
  }
  tieIn(graph, fresh);
}

/** Attaches to a graph and its regions what makes them one tree. */
function tieIn(graph: Graph, added: readonly Region[]): void {
  attach(graph.noteEdit(), parent);
  noteNewRegions(graph);
  const spreading = momentsOf(graph).extras?.filter((extra) => extra.spreads) ?? NONE;
  for (const region of added)
    for (const extra of [child, ...spreading]) spread(region.graph, extra);
}
