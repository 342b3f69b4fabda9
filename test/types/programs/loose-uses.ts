// Correct programs that tighter types are apt to break.
/* eslint-disable @typescript-eslint/no-explicit-any -- Users have `any`, and it has to pass. */
import {
  createFSM,
  defineFSM,
  type Definition,
  type FSM,
  type Hooks,
  type Machine,
  type Options,
  type StateId,
  type Types,
  type Visit,
  type VisitOf,
} from 'enum-fsm';
import { rules, send } from 'enum-fsm/rules';
import { push } from 'enum-fsm/stack';
import { wait } from 'enum-fsm/timing';

type Phase = 'shut' | 'moving' | 'open';
interface Lift {
  context: { trips: number };
  data: { moving: { floor: number } };
  events: { call: { floor: number }; halt: undefined };
}
const makeLift = () => createFSM<Phase, Lift>({ initial: 'shut', context: { trips: 0 } });
const lift = makeLift();
const strictLift = makeLift().allow({ shut: ['moving'], moving: ['shut', 'open'], open: [] });
const door = createFSM<Phase>({ initial: 'shut' });

// `is` narrows nothing, as the next call may change the state.
export function afterAsking(): void {
  if (!lift.is('shut')) return;
  lift.update();
  if (lift.state === 'open' || !lift.is('shut')) send(lift, 'halt');
  const fleet = [lift];
  fleet.push(makeLift());
}

// The state of a visit on '*' can be exhausted, and the visit can be kept and passed on.
let latest: VisitOf<typeof lift> | undefined;
const shared: Hooks<Phase, Lift> = { update: ({ go }) => go('shut') };
lift.on('*', shared).on('open', shared).off('*', shared);
lift.on('*', async (visit) => {
  if (visit.state !== 'shut' && visit.state !== 'moving' && visit.state !== 'open')
    visit satisfies never;
  shared.update?.(latest ?? visit);
  latest = visit;
  await wait(visit, 1);
  push(visit, 'moving', { floor: 1 });
});
lift.on('open', undefined, ({ go }) => go('shut')).on('open', latest ? {} : () => {});

// Methods can be bound, forwarded and faked, and a machine can be given members of its own.
lift.go.bind(lift)('moving', { floor: 2 });
door.go.bind(door) satisfies (to: Phase) => boolean;
export const plainGo = (visit: Visit<Phase>): ((to: Phase) => boolean) => visit.go;
export const fakeVisit: Pick<Visit<Phase>, 'go'> = { go: () => true };
export const fakeLift: Pick<Machine<Phase, Lift>, 'go' | 'is'> = {
  go: (to, ...data) => lift.go(to, ...data),
  is: () => false,
};
export interface Labelled extends Machine<Phase, Lift> {
  data: string;
}
Object.assign(makeLift(), { data: 'east' }).go('open');

// Arguments may be `any` or optional.
declare const loose: any;
declare const resumeIn: 'open' | undefined;
lift.go(loose);
lift.start(loose).start(resumeIn).start(undefined).go(loose, loose);
send(lift, loose);
send(lift, loose, loose);
export function untyped(fsm: FSM<any, any>): void {
  fsm.on('*', ({ go }) => go('somewhere')).go('elsewhere');
  rules(fsm).after('here', 1, 'there').onEvent('here', 'anything', 'there');
  fsm.go('elsewhere', 1);
  send(fsm, 'anything');
}

// States that are not declared are any string or number, with or without a table.
declare const typed: string;
const undeclared = createFSM({ initial: 'on' }).allow({ on: ['off'], off: ['on'] });
undeclared.go(typed);
undeclared.go(`level-${typed}`);
undeclared.go(undeclared.state);
createFSM({ initial: 1 })
  .allow({ 1: [2], 2: [] })
  .go(typed.length);
createFSM().allow<Record<string, string[]>>({}).go('anywhere');

// States and events may be of mixed kinds.
declare const mixed: 'off' | 1;
createFSM<'off' | 1 | 2, { data: { 2: string } }>().start(mixed).go(mixed);
send(createFSM<'on', { events: { off: undefined; 1: undefined } }>(), mixed);

// One `Types` may serve a machine that has only some of its states.
defineFSM<'shut' | 'open', Lift>({ initial: 'shut' });

// A machine can be seen as one that declares less, or has more states.
lift satisfies Machine & FSM<Phase> & Machine<Phase, Pick<Lift, 'context'>>;
lift satisfies Machine<Phase | 'broken', Lift> & Machine<any, any>;
strictLift satisfies FSM<Phase, Lift> & Machine<Phase> & Machine & FSM<any, any>;
door satisfies FSM & FSM<string> & Machine<Phase | 'broken'>;
undeclared satisfies FSM;
defineFSM<Phase, Lift>() satisfies Definition & Definition<Phase>;

// Functions may be generic in the states, in the types, or in the machine.
export function overStates<S extends string>(fsm: FSM<S | 'idle'>, visit: Visit<S>, to: S): void {
  fsm.start(to).reenter(to);
  fsm.on('idle', ({ go }) => go(to)).go('idle');
  undeclared.go(to);
  visit.go(to);
  push(visit, to);
}
export function overTypes<S extends StateId, T extends Types, K extends S>(
  fsm: FSM<S, T>,
  options: Options<S, T>,
  state: K,
  hooks: Hooks<S, T, K>,
): Machine<S> {
  defineFSM<S, T>(options).on(state, hooks.enter, hooks.update, hooks.exit);
  return fsm.on(state, hooks).start();
}
export function overMachine<M extends Machine<Phase>, P extends 'shut' | 'open'>(m: M, to: P): M {
  lift.on(to, ({ state }) => state satisfies P);
  m.go(to);
  return m;
}
export function overContext<C>(machine: Machine<Phase, { context: C; data: Lift['data'] }>): C {
  machine.go('moving', { floor: 1 });
  return machine.context;
}

// The target of an event may be generic, a named callback, or decided at run time.
export function overTargets<P extends 'shut' | 'open', H extends () => void>(to: P, hook: H): void {
  rules(lift)
    .onEvent('*', 'halt', to)
    .onEvent('*', 'halt', hook)
    .onEvent('*', 'halt', latest ? 'shut' : hook)
    .onEvent('*', 'halt', loose);
}
export function overHandlers<S extends StateId, T extends Pick<Lift, 'context'>>(
  fsm: FSM<S>,
  other: FSM<Phase, T & { events: { halt: undefined } }>,
  hook: () => void,
): void {
  rules(fsm)
    .onEvent('*', 'halt', hook)
    .onEvent('*', 'halt', ({ state }) => state satisfies S);
  rules(other).after('*', 1, hook);
}
