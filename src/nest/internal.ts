// What other extras may know of trees.
export { childFor, offspring } from './children.js';
export { setRegions } from './extras.js';
export { Family, recalled, resumableVisit } from './family.js';
export { Elsewhere, jumpTo } from './jump.js';
export { waysDown, type Leg } from './places.js';
export { onward } from './onward.js';
export { outward } from './outward.js';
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
