// Exports whose types are inferred. Under `declaration`, a user must be able to name each one.
import { createFSM, defineFSM, type Visit } from 'enum-fsm';
import { rules } from 'enum-fsm/rules';
import { save } from 'enum-fsm/save';
import { toStore } from 'enum-fsm/store';

type State = 'idle' | 'ready';
interface Declared {
  data: { ready: string };
  events: { done: string };
}
const open = createFSM<State, Declared>({ initial: 'idle' });
const closed = open.allow({ idle: ['ready'], ready: [] });

export const useLoader = () => ({ go: open.go, start: closed.start, dataIn: open.dataIn });
export const bound = { reenter: closed.reenter.bind(closed), is: closed.is.bind(closed) };
export const goOf = (visit: Visit<State, Declared>) => visit.go;

export const withDeclaredContext = <Context>(context: Context) =>
  createFSM<State, { context: Context }>({ initial: 'idle', context });
export const withInferredContext = <Context extends object>(context: Context) =>
  createFSM({ states: ['idle', 'ready'], context });
export const withPayload = <Value>() =>
  defineFSM<State, { data: { ready: Value } }>().allow({ idle: ['ready'], ready: [] });

export function useGenericLoader<Value, Context>(context: Context) {
  const fsm = createFSM<State, { context: Context; data: { ready: Value } }>({ context });
  return { go: fsm.go, context: fsm.context, ready: fsm.dataIn('ready') };
}

export const table = rules(closed);
export const value = toStore(closed).get();

export const saved = { ...save(closed), slot: 1 };
export const { visit, details, originData } = save(closed);
