// The children that a machine has made: spawning, adopting and letting go.
import {
  Machine,
  Order,
  isAttached,
  latestVisit,
  stopped,
  type Extra,
  type Visit,
} from '../seam/index.js';
import {
  families,
  links,
  parentOf,
  regionsOf,
  spawnedChildren,
  type Family,
  type Link,
  type Region,
} from './tree.js';

/** Only for a graph that has dropped a region. Others need not search their children for one. */
export const freeing: Extra = { order: Order.Child, forget: freeDropped };

/** A machine's child for a region, spawned on first use. */
export function childFor(parent: Machine, region: Region): Machine {
  const children =
    spawnedChildren.get(parent) ?? spawnedChildren.set(parent, new Map<Region, Machine>());
  let child = children.get(region);
  if (!child) {
    freeDropped(parent);
    child = region.fsm ?? new Machine(region.graph, parent.context);
    children.set(region, child);
  }
  if (!child.running && parentOf(child) !== parent) {
    links.set(child, { parent });
    setRoot(child, parent.root);
  }
  return child;
}

/** Gives a visit a family that has no children yet. */
export function addFamily(visit: Visit): Family {
  const regions = regionsOf(visit.node);
  return families.set(visit, {
    visit,
    regions,
    children: regions.map(() => undefined),
    firstChild: undefined,
    waiting: undefined,
    stoppedChildren: undefined,
  });
}

/** Takes a region's child into a family, without starting it. */
export function adopt(family: Family, index: number): Machine {
  const region = family.regions[index] as Region;
  const child = childFor(family.visit.machine, region);
  const link = links.get(child) as Link;
  link.family = family;
  link.region = region;
  family.children[index] = child;
  family.firstChild = family.children[0];
  return child;
}

/** Lets go of the idle children whose regions are gone. An `FSM` is then a machine of its own. */
export function freeDropped(parent: Machine): void {
  const children = spawnedChildren.get(parent);
  if (!children || !isAttached(parent.graph, freeing)) return;
  for (const [region, child] of children) {
    if (!region.isDropped || child.running) continue;
    children.delete(region);
    if (parentOf(child) !== parent || Array.from(children.values()).includes(child)) continue;
    links.set(child, undefined);
    setRoot(child, child);
    if (!latestVisit(child)) stopped.set(child, undefined);
  }
}

function setRoot(machine: Machine, root: Machine): void {
  machine.root = root;
  for (const child of spawnedChildren.get(machine)?.values() ?? [])
    if (parentOf(child) === machine) setRoot(child, root);
}
