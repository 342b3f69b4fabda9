export { FSMError, type FSMErrorCode } from './core/errors.js';
export { createFSM, defineFSM } from './core/factories.js';
export type { DataArgs, StateId, Types, WithContext } from './core/type-helpers.js';
export type {
  Definition,
  Departure,
  FSM,
  Having,
  Hooks,
  Machine,
  Options,
  Visit,
} from './core/types.js';
