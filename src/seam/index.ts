// The one door from the extras to the core: all that an extra may do, by topic.

// Attach to the engine, and keep state of its own.
export { Slot } from '../core/slot.js';
export {
  Order,
  attach,
  isAttached,
  momentsOf,
  type Agenda,
  type EventName,
  type Extra,
  type Message,
} from './extra.js';
export { groupBy } from './group.js';
export { editLists, listOf, type StateLists } from './lists.js';

// Read a user's arguments, and refuse bad ones.
export { checkDuration, checkHook, checkObject } from '../core/checks.js';
export { FSMError, brief, quote } from '../core/errors.js';
export { Graph, graphOf, type Selection } from '../core/graph.js';
export { Machine, machineOf, rootOf } from '../core/machine.js';
export { machineAt, optionsOf, visitAt, visitOf } from './casts.js';
export { declare, declared, idForKey, nameOf } from './names.js';
export { checkSelection, coverOf, isWildcard, namedIn } from './selection.js';

// Ask how a machine or a visit stands.
export { holdOf } from '../core/backlog.js';
export { workOf } from '../core/work.js';
export {
  isAsleep,
  isBusy,
  isStopped,
  isWithin,
  latestVisit,
  links,
  originOf,
} from '../core/lifecycle.js';
export { currentNode } from '../core/machine.js';
export type { Node } from '../core/node.js';
export { Visit, type Departure } from '../core/visit.js';
export { departuresOf, hasQueue, isInStep } from './requests.js';
export { hasEnded, isLive, isOver } from './visits.js';

// Get a turn: as a step of its own, or within the one that is under way.
export { errorOf, take, type Failure, type Job } from '../core/backlog.js';
export { wakeFor } from '../core/lifecycle.js';
export { catchUp, droppingRequests, mustWait, release, request, stepFor } from '../core/step.js';
export { act, addWaiter, inLateStep, inStep, postpone, requireDrain } from './requests.js';

// Test an edge, and make or refuse a change.
export { GO, arrive, change, commit, leave, tick, whyClosed } from '../core/engine.js';
export { STOP, begin, move } from '../core/lifecycle.js';
export type { Cause, CauseKind, Obstacle } from '../core/moments.js';
export { refuse } from './requests.js';
export { callOffChange, markLeaving, yieldTick } from './visits.js';

// Bind and call users' functions, so that their errors are reported as a hook's are.
export { fail } from '../core/backlog.js';
export { HOOK_NAMES, addHooks } from '../core/describing.js';
export { followIfPromise, isThenable, runHook, runHooks, fold, tell } from '../core/hooks.js';
export { partsOf, type Hook } from '../core/node.js';
export {
  abortError,
  ask,
  checkNotAsync,
  passes,
  pin,
  runAtOnce,
  withoutCaller,
} from './callbacks.js';

// Take a machine apart and put it together again, as `save` does.
export { announce, enter, listeners, runExitHooks, stopped } from '../core/engine.js';
export { dropped, forget, origins, setOrigin } from '../core/lifecycle.js';
export { queuedChangeOf } from './visits.js';

// Give its public functions their types.
export type {
  Choice,
  Common,
  ContextOf,
  DataArgs,
  DataOf,
  MixedArgs,
  Nothing,
  Plain,
  StateId,
  TargetArg,
  Targets,
  Types,
  Unnamed,
} from '../core/type-helpers.js';
export type * as Public from '../core/types.js';
export type { At, Describable, Runnable } from './casts.js';
