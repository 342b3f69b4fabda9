// Every member, taken off its object. Under `declaration`, a user must be able to name each one.
import { createFSM, defineFSM, type FSM, type Machine, type Types, type Visit } from 'enum-fsm';
import { rules } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';

type State = 'idle' | 'ready';
interface Declared<Value> {
  context: { hp: number };
  data: { ready: Value };
  events: { done: Value; retry: undefined };
}

/** A spread has the compiler write out each member, also those that are added later. */
export function membersWithPayload<Value>(visit: Visit<State, Declared<Value>, 'idle'>) {
  const open = createFSM<State, Declared<Value>>({ context: { hp: 1 } });
  const closed = defineFSM<State, Declared<Value>>().allow({ idle: ['ready'], ready: [] });
  return {
    fsm: { ...open },
    definition: { ...closed },
    machine: { ...closed.spawn({ hp: 1 }) },
    visit: { ...visit },
    openRules: { ...rules(open) },
    closedRules: { ...rules(closed) },
    sequence: { ...sequence(closed, 'idle') },
  };
}

export const withData = membersWithPayload<string>;

export function membersWithStates<S extends string>(machine: Machine<S>, visit: Visit<S>) {
  const fsm = createFSM<S>();
  return {
    fsm: { ...fsm },
    definition: { ...defineFSM<S>() },
    machine: { ...machine },
    visit: { ...visit },
    rules: { ...rules(fsm) },
    sequence: { ...sequence(fsm, machine.state) },
  };
}

export const withoutData = membersWithStates<State>;

export const membersWithTypes = <T extends Types>(fsm: FSM<State, T>, visit: Visit<State, T>) => ({
  fsm: { ...fsm },
  definition: { ...defineFSM<State, T>() },
  visit: { ...visit },
  rules: { ...rules(fsm) },
  sequence: { ...sequence(fsm, visit.state) },
});

const fsm = createFSM({ initial: 'idle' });
export const parts = { on: fsm.on, allow: fsm.allow };
