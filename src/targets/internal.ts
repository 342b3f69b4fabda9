// Where rules, jumps and sequences lead, and how late they may get there.
export {
  isRoute,
  travel,
  whyRefusedTo,
  whyVetoed,
  type Destination,
  type Route,
} from './destination.js';
export {
  ComputedTarget,
  UnboundTarget,
  candidatesOf,
  checkTarget,
  isComputed,
  targetIn,
  type Candidate,
  type Picker,
  type Target,
} from './target.js';
export * from './time.js';
export type { StateOf, Weighted } from './types.js';
