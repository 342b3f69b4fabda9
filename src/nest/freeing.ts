// Lets go of idle children whose regions are gone. An `FSM` is then a machine of its own.
import { Order, latestVisit, stopped, type Extra, type Machine } from '../seam/index.js';
import { setRoot } from './children.js';
import { links, parentOf, spawnedChildren } from './tree.js';

/** Only for a graph that has dropped a region. Others need not search their children for one. */
export const freeing: Extra = { order: Order.Child, regrouped: freeAll, forget: freeAll };

function freeAll(parent: Machine): void {
  const children = spawnedChildren.get(parent);
  if (!children) return;
  for (const [region, child] of children) {
    if (!region.isDropped || child.running) continue;
    children.delete(region);
    if (parentOf(child) !== parent || Array.from(children.values()).includes(child)) continue;
    links.set(child, undefined);
    setRoot(child, child);
    if (!latestVisit(child)) stopped.set(child, undefined);
  }
}
