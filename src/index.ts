export { FSMError, type FSMErrorCode } from './core/errors.js';
export { createFSM, defineFSM } from './core/factories.js';
export type { StateId, Types } from './core/type-helpers.js';
export type { Definition, Departure, FSM, Hooks, Machine, Options, Visit } from './core/types.js';
