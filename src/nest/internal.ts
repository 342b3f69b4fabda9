// What other extras may know of trees.
export { childFor, spawnedChildren } from './children.js';
export { setRegions } from './extras.js';
export { Family, recalled, resumableVisit } from './family.js';
export { Elsewhere, jumpTo } from './jump.js';
export { waysDown, type Leg } from './addresses.js';
export { nextLegs } from './next-leg.js';
export { jumpingOut } from './jumping-out.js';
export { pathsOf } from './paths.js';
export {
  NONE,
  childrenOf,
  families,
  links,
  parentOf,
  regionsOf,
  visitAbove,
  type Region,
} from './tree.js';
export { watch } from './watch.js';
