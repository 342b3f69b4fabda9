import { createFSM, defineFSM, type FSM, type Machine, type Visit } from 'enum-fsm';
import { expectAssignable, expectError, expectNotAssignable, expectType } from 'tsd';

type State = 'idle' | 'run' | 'hurt';
interface Hit {
  damage: number;
}
interface Types {
  context: { hp: number };
  data: { hurt: Hit };
}

// A context is required exactly where it is declared.
const fsm = createFSM<State, Types>({ context: { hp: 3 } });
expectError(createFSM<State, Types>());
expectError(createFSM<State, Types>({ initial: 'idle' }));
expectError(createFSM<State, Types>({ context: { hp: '3' } }));
expectType<number>(defineFSM<State, Types>().spawn({ hp: 3 }).context.hp);
expectError(defineFSM<State, Types>().spawn());
defineFSM<State>().spawn();

// Without type arguments, the states and the context are inferred.
enum Numeric {
  A,
  B,
}
const Named = { A: 'a', B: 'b' } as const;
expectType<'a' | 'b'>(createFSM({ states: ['a', 'b'], initial: 'a' }).state);
const numeric = createFSM({ states: Numeric, initial: Numeric.A });
expectAssignable<Numeric>(numeric.state);
numeric.go(Numeric.B);
expectError(numeric.go('B'));
expectError(numeric.go(7));
expectType<'a' | 'b'>(defineFSM({ states: Named }).spawn().state);
expectType<{ hp: number }>(createFSM({ states: ['a'], context: { hp: 3 } }).context);
expectError(createFSM({ states: ['a', 'b'], initial: 'c' }));
createFSM({
  states: ['a'],
  context: { hp: 3 },
  onError: (_, machine) => expectType<number>(machine.context.hp),
});

// A target that may need data needs it; an optional payload stays optional.
declare const either: 'idle' | 'hurt';
declare const plain: 'idle' | 'run';
fsm.go(plain);
expectError(fsm.go(either));
const optional = createFSM<State, { data: { hurt: Hit | undefined } }>({ initial: 'hurt' });
optional.go('hurt');
optional.go('hurt', { damage: 1 });
expectError(optional.go('hurt', 1));

// Hooks know their state, by object or by position, and a departure cannot go.
fsm.on(
  '*',
  ({ state }) => expectType<State>(state),
  ({ data }) => expectType<Hit | undefined>(data),
  ({ to }) => expectType<State | undefined>(to),
);
fsm.on(['idle', 'run'], { enter: async ({ state }) => expectType<'idle' | 'run'>(state) });
expectError(fsm.on('idle', { exit: ({ go }) => go('run') }));
const shared = ({ context }: Visit<State, Types>) => void context.hp--;
fsm.on('idle', { update: shared }).off('idle', { update: shared });

// A spawned machine cannot be described, and no machine's state can be assigned.
expectError(defineFSM<State>().spawn().on('idle', {}));
expectError((fsm.state = 'run'));

// An FSM is a Machine.
expectAssignable<Machine<State>>(createFSM<State>());
expectAssignable<Machine<State>>(fsm);
expectAssignable<Machine<State, Types>>(fsm.allow({ idle: ['run'], run: [], hurt: [] }));
expectNotAssignable<Machine<'other'>>(fsm);

// A machine can be called from its own hooks without becoming `any`.
const own = createFSM<State>().on('idle', {
  enter: () => own.go('run'),
  update: () => own.go('run'),
  exit: () => own.stop(),
});
expectType<FSM<State>>(own);
class Hero {
  fsm = createFSM<State>()
    .on('idle', () => this.fsm.go('run'))
    .on('run', {
      enter: async () => {
        await this.fsm.settled();
      },
    });
}
expectType<State>(new Hero().fsm.state);
