// What other extras may know of trees.
export { waysDown } from './addresses.js';
export { addFamily, adopt, childFor } from './children.js';
export { setRegions } from './extras.js';
export { offerToChildren } from './family.js';
export { Elsewhere, jumpTo } from './jump.js';
export { jumpingOut } from './jumping-out.js';
export { nextLegs } from './next-leg.js';
export { pathsOf } from './paths.js';
export { resumableVisit } from './start.js';
export {
  NONE,
  childIn,
  childrenOf,
  currentChildrenOf,
  families,
  graphsIn,
  hasHistory,
  lacksData,
  legsIn,
  links,
  longestHistories,
  parentOf,
  recalled,
  regionsOf,
  spawnedChildren,
  spread,
  startedChildrenOf,
  visitAbove,
  type Leg,
  type Region,
} from './tree.js';
export { watch } from './watch.js';
