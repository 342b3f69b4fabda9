// The one door from the extras to the core's insides.
export { backlogOf, fail, holdOf, type Job } from '../core/backlog.js';
export { checkDuration, checkHook } from '../core/checks.js';
export { HOOK_NAMES } from '../core/describing.js';
export {
  GO,
  LEAVE,
  announce,
  change,
  changeIfAlive,
  commit,
  isBusy,
  listeners,
  stopped,
  tick,
  whyClosed,
  whyRefused,
} from '../core/engine.js';
export { FSMError, quote } from '../core/errors.js';
export { Graph, type Selection } from '../core/graph.js';
export {
  CALLBACK,
  follow,
  hasUnfinished,
  isThenable,
  runHook,
  runHooks,
  setHooks,
  unfinished,
} from '../core/hooks.js';
export {
  STOP,
  begin,
  forget,
  isAsleep,
  isStopped,
  latestVisit,
  move,
  originOf,
  origins,
  setOrigin,
  wake,
} from '../core/lifecycle.js';
export { Machine, REENTER, currentNode, machineOf, rootOf } from '../core/machine.js';
export type { Cause, Obstacle } from '../core/moments.js';
export type { Hook, HookName, Node } from '../core/node.js';
export { Phase } from '../core/phase.js';
export { Slot } from '../core/slot.js';
export { release, request, mustWait, step, stepFor } from '../core/step.js';
export type {
  Choice,
  Common,
  ContextOf,
  DataArgs,
  DataOf,
  Nothing,
  Plain,
  StateId,
  TargetArg,
  Targets,
  Types,
} from '../core/type-helpers.js';
export type * as Public from '../core/types.js';
export { Visit, type Departure } from '../core/visit.js';
export { act, postpone, yieldTick } from './act.js';
export {
  graphOf,
  machineAt,
  visitAt,
  visitOf,
  type At,
  type Describable,
  type Runnable,
} from './casts.js';
export { Order, attach, momentsOf, type EventName, type Extra, type Message } from './extra.js';
export { abortError, checkNotAsync, passes, pin, runAtOnce } from './callbacks.js';
export { ComputedTarget, whyClosedTo, whyVetoedTo, type Picker } from './computed.js';
export { StateLists } from './lists.js';
export { idForKey, nameOf } from './names.js';
export {
  PROBE,
  UnboundTarget,
  targetIn,
  checkTarget,
  isComputed,
  isRoute,
  candidatesOf,
  travel,
  type Target,
  type Destination,
  type Candidate,
  type Route,
} from './target.js';
export { ALMOST, TOLERANCE, carries, latenessOf, timeLeft } from './time.js';
export type { StateOf, Weighted } from './target-types.js';
