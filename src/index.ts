export { FSMError, type FSMErrorCode } from './core/errors.js';
export { createFSM, defineFSM } from './core/factories.js';
export { during } from './during/index.js';
export type { DataArgs, StateId, Types, WithContext } from './core/type-helpers.js';
export type {
  Definition,
  Departure,
  FSM,
  Having,
  Hooks,
  HooksOf,
  Machine,
  Options,
  Visit,
  VisitOf,
} from './core/types.js';
