// How trees attach to the engine: one extra for a parent's graph, and one for a child's.
import {
  Order,
  Phase,
  Visit,
  attach,
  forget,
  holdOf,
  isBusy,
  latestVisit,
  momentsOf,
  type Extra,
  type Graph,
  type Node,
} from '../seam/index.js';
import { freeDropped, freeing, spawnedChildren } from './children.js';
import { Family } from './family.js';
import {
  NONE,
  childrenOf,
  families,
  links,
  parentOf,
  regions,
  regionsOf,
  type Region,
} from './tree.js';

const parent: Extra = {
  order: Order.Parent,
  afterEnter: startChildren,
  beforeTick(machine) {
    // For a state that got its first region during the visit.
    const visit = machine.visit as Visit;
    if (families.get(visit) === undefined && !holdOf(machine)) startChildren(visit);
  },
  afterUpdate(visit) {
    const family = families.get(visit);
    if (family === undefined || visit.phase !== Phase.Live) return;
    family.sync();
    family.tick(0);
  },
  leaving(visit) {
    families.get(visit)?.stop();
    if (families.get(visit)?.regions.some((region) => region.isDropped)) freeDropped(visit.machine);
  },
  isBusy: (machine) => childrenOf(latestVisit(machine)).some((inner) => isBusy(inner)) || undefined,
  forget(machine) {
    const children = spawnedChildren.get(machine);
    if (!children) return;
    for (const inner of children.values()) if (parentOf(inner) === machine) forget(inner);
  },
  hydrated(visit, place) {
    if (!regionsOf(visit.node).length) return;
    // The next tick sees to a child that needs the user's `entry`, or is running elsewhere.
    const family = new Family(visit);
    family.gather(regionsOf(visit.node).filter(({ graph, fsm }) => !graph.initial || fsm?.running));
    for (const inner of family.children)
      if (inner.graph.initial && !inner.running) place(new Visit(inner, inner.graph.initial));
  },
  clearing(graph) {
    for (const node of graph.nodes.values()) setRegions(graph, node, NONE);
  },
  attached(graph, extra) {
    if (extra.spreads) for (const region of allRegions(graph)) attach(region.graph, extra);
  },
};

const child: Extra = {
  order: Order.Child,
  afterEnter({ machine }) {
    links.get(machine)?.family?.followExit(machine);
  },
  // A child that its parent has stopped has no change of its own, but its exit may be async.
  isBusy: (machine) =>
    machine.root.backlog?.departures.some((departure) => departure.machine === machine) ||
    undefined,
};

function startChildren(visit: Visit): void {
  if (regionsOf(visit.node).length) (families.get(visit) ?? new Family(visit)).sync();
}

function allRegions(graph: Graph): Region[] {
  return [...graph.nodes.values()].flatMap(regionsOf);
}

/** Whether `inner` is `outer`, or is nested anywhere inside it. */
export function contains(outer: Graph, inner: Graph): boolean {
  const graphs = new Set([outer]);
  if (momentsOf(inner).extras?.includes(child)) {
    for (const graph of graphs) for (const region of allRegions(graph)) graphs.add(region.graph);
  }
  return graphs.has(inner);
}

/** Gives a state these regions. A machine that is in the state follows on its next tick. */
export function setRegions(graph: Graph, node: Node, fresh: readonly Region[]): void {
  const dropped = regionsOf(node).filter((region) => !fresh.includes(region));
  regions.set(node, fresh);
  attach(graph, parent);
  if (dropped.length) attach(graph, freeing);
  for (const region of dropped) {
    region.isDropped = true;
    const owner = region.fsm && parentOf(region.fsm);
    if (owner) freeDropped(owner);
  }
  momentsOf(graph).nested?.();
  const spreading = momentsOf(graph).extras?.filter((extra) => extra.spreads) ?? NONE;
  for (const region of fresh)
    for (const extra of [child, ...spreading]) attach(region.graph, extra);
}
