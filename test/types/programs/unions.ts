// A target that is one of several states takes the same payload everywhere as it does in `go`.
import { createFSM, type DataArgs, type Machine, type Types, type Visit } from 'enum-fsm';
import { attempt } from 'enum-fsm/async';
import { jump, stateOf } from 'enum-fsm/nest';
import { sequence } from 'enum-fsm/sequence';
import { push } from 'enum-fsm/stack';

type State = 'idle' | 'rest' | 'hurt' | 'stun' | 'talk';
interface Declared {
  data: { rest: undefined; hurt: number; stun: number; talk?: string };
}
const fsm = createFSM<State, Declared>();
declare const visit: Visit<State, Declared, 'idle'>;
declare const withNumber: 'idle' | 'rest' | 'hurt' | 'stun';
declare const withOptional: 'idle' | 'talk';
declare const withNothing: 'idle' | 'rest';
declare const withClash: 'idle' | 'hurt' | 'talk';

fsm.go(withNumber, 1);
fsm.go(withOptional, 'hi');
fsm.go(withOptional);
fsm.go(withNothing);
// @ts-expect-error -- The payload is missing.
fsm.go(withNumber);
// @ts-expect-error -- Neither takes one.
fsm.go(withNothing, 1);
// @ts-expect-error -- It may be "talk".
fsm.go(withClash, 1);

push(fsm, withNumber, 1);
push(fsm, withOptional, 'hi');
push(fsm, withOptional);
push(fsm, withNothing);
// @ts-expect-error -- The payload is missing.
push(fsm, withNumber);
// @ts-expect-error -- Neither takes one.
push(fsm, withNothing, 1);
// @ts-expect-error -- It may be "talk".
push(fsm, withClash, 1);

jump(visit, stateOf(fsm, withNumber), 1);
jump(visit, stateOf(fsm, withOptional), 'hi');
jump(visit, stateOf(fsm, withOptional));
jump(visit, stateOf(fsm, withNothing));
// @ts-expect-error -- The payload is missing.
jump(visit, stateOf(fsm, withNumber));
// @ts-expect-error -- Neither takes one.
jump(visit, stateOf(fsm, withNothing), 1);
// @ts-expect-error -- It may be "talk".
jump(visit, stateOf(fsm, withClash), 1);

void attempt(fsm, withNumber, 1);
void attempt(fsm, withOptional, 'hi');
void attempt(fsm, withOptional);
void attempt(fsm, withNothing);
// @ts-expect-error -- The payload is missing.
void attempt(fsm, withNumber);
// @ts-expect-error -- Neither takes one.
void attempt(fsm, withNothing, 1);
// @ts-expect-error -- It may be "talk".
void attempt(fsm, withClash, 1);

sequence(fsm, 'idle').go(stateOf(fsm, withNumber), 1);
sequence(fsm, 'idle').go(stateOf(fsm, withOptional), 'hi');
sequence(fsm, 'idle').go(stateOf(fsm, withOptional));
sequence(fsm, 'idle').go(stateOf(fsm, withNothing));
// @ts-expect-error -- The payload is missing.
sequence(fsm, 'idle').go(stateOf(fsm, withNumber));
// @ts-expect-error -- Neither takes one.
sequence(fsm, 'idle').go(stateOf(fsm, withNothing), 1);
// @ts-expect-error -- It may be "talk".
sequence(fsm, 'idle').go(stateOf(fsm, withClash), 1);

export function withGenericPayload<Value>(to: 'idle' | 'ready', value: Value): void {
  const loader = createFSM<'idle' | 'ready', { data: { ready: Value } }>();
  push(loader, to, value);
  push(loader, 'ready', value);
  jump(loader, stateOf(loader, 'ready'), value);
  void attempt(loader, to, value);
}

export function forward<T extends Types>(machine: Machine<State, T>, ...data: DataArgs<T, 'hurt'>) {
  push(machine, 'hurt', ...data);
  return attempt(machine, 'hurt', ...data);
}
