// The one door from the extras to the core's insides.
export { announce, depart } from '../core/change.js';
export { quote } from '../core/errors.js';
export { Graph, type Selection } from '../core/graph.js';
export { isThenable, runHooks } from '../core/hooks.js';
export { Machine, begin } from '../core/machine.js';
export type { Hook, Node } from '../core/node.js';
export { Phase, Status } from '../core/phases.js';
export { recordsOf } from '../core/records.js';
export { fail, release, request, type Job } from '../core/step.js';
export type {
  Choice,
  Common,
  ContextOf,
  DataArgs,
  DataOf,
  Plain,
  StateId,
  Target,
  Targets,
  Types,
} from '../core/type-helpers.js';
export type * as Public from '../core/types.js';
export { Visit } from '../core/visit.js';
export {
  actorOf,
  graphOf,
  machineOf,
  visitOf,
  type At,
  type Describable,
  type Runnable,
} from './casts.js';
export { land, leave } from './change.js';
export type { Deferred } from './engine.js';
export { extend, extensionOf, observe } from './extend.js';
export { nameOf, idForKey } from './names.js';
export { Topic, isObserved, tell, type Cause, type News } from './news.js';
export { attach, childrenOf, detach, type Part } from './parts.js';
export { act, commit, heldOf, isOpen, pin, runCallback } from './steps.js';
export { TOLERANCE, checkDuration } from './time.js';
