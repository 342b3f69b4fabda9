// How trees attach to the engine: one extra for a parent's graph, and one for a child's.
import {
  Order,
  Visit,
  attach,
  departuresOf,
  forget,
  holdOf,
  isBusy,
  isLive,
  latestVisit,
  momentsOf,
  type Extra,
  type Graph,
  type Machine,
  type Node,
} from '../seam/index.js';
import { addFamily, adopt, childFor, freeDropped } from './children.js';
import { followExit, stopAll, tickChildren } from './family.js';
import { freeing } from './freeing.js';
import { hasNoChildYet, syncChildren } from './start.js';
import {
  NONE,
  childrenOf,
  families,
  isInSync,
  legsIn,
  links,
  parentOf,
  regions,
  regionsOf,
  spawnedChildren,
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
  attached(graph, extra) {
    if (extra.spreads) for (const { region } of legsIn(graph)) attach(region.graph, extra);
  },
  childAt: (machine, node, index) => childFor(machine, regionsOf(node)[index] as Region),
  adoptAll(visit, saved) {
    const family = addFamily(visit);
    family.regions.forEach((region, index) => {
      if (saved[index]) adopt(family, index);
      else (family.waiting ??= new Set()).add(region);
    });
    return family.children;
  },
  keptRestored(root, graph) {
    // The buffer may be that of any child, active or not.
    if (graph !== root.graph) return undefined;
    const inner = Array.from(graphsIn(graph)).slice(1);
    return inner.some((one) => momentsOf(one).keptRestored?.(root, one)) || undefined;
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
  excludes(machine, other) {
    for (let level: Machine | undefined = other; level; level = parentOf(level))
      if (level === machine) return undefined;
    return machine.root !== machine || undefined;
  },
};

/** Whether `inner` is `outer`, or is nested anywhere inside it. */
export function contains(outer: Graph, inner: Graph): boolean {
  return momentsOf(inner).extras?.includes(child) ? graphsIn(outer).has(inner) : inner === outer;
}

/** A graph, and then all that are nested in it. */
function graphsIn(top: Graph): Set<Graph> {
  const graphs = new Set([top]);
  for (const graph of graphs) for (const { region } of legsIn(graph)) graphs.add(region.graph);
  return graphs;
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
  attach(graph, parent);
  momentsOf(graph).nested?.();
  const spreading = momentsOf(graph).extras?.filter((extra) => extra.spreads) ?? NONE;
  for (const region of added)
    for (const extra of [child, ...spreading]) attach(region.graph, extra);
}
