// Wherever a function serves several states, testing `state` narrows `data`.
import { createFSM, during, type HooksOf, type Visit, type VisitOf } from 'enum-fsm';
import { onTransition, precondition } from 'enum-fsm/async';
import { delegate } from 'enum-fsm/delegate';
import { rules, send, weighted } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { onPause, onResume } from 'enum-fsm/stack';
import { strategies } from 'enum-fsm/strategy';
import { wait } from 'enum-fsm/timing';

type State = 'idle' | 'hurt' | 'talk';
interface Declared {
  data: { hurt: number; talk: string };
}
const fsm = createFSM<State, Declared>();

fsm.on('*', {
  enter: ({ state, data }) => state === 'hurt' && data.toFixed(),
  update: (visit) => visit.state === 'talk' && visit.go('hurt', visit.data.length),
  exit: ({ state, data }) => state === 'hurt' && data.toFixed(),
});
fsm.on('*', {
  // @ts-expect-error -- `talk` has a string
  enter: ({ state, data }) => state === 'talk' && data.toFixed(),
  // @ts-expect-error -- the state is not tested
  update: (visit) => visit.data.length,
  // @ts-expect-error -- it may be `talk`
  exit: ({ state, data }) => state !== 'idle' && data.toFixed(),
});
fsm.on('*', async (visit) => {
  await wait(visit, 1);
  send(visit, 'done');
  // @ts-expect-error -- it is still read-only
  visit.state = 'idle';
});

rules(fsm)
  .when('*', ({ state, data }) => state === 'hurt' && data > 1, 'idle')
  .after(['hurt', 'talk'], ({ state, data }) => (state === 'hurt' ? data : data.length), 'idle')
  .after('*', 1, weighted({ idle: ({ state, data }) => (state === 'hurt' ? data : 1) }))
  .onEvent('*', 'poke', ({ state, data }) => state === 'hurt' && data.toFixed(), {
    if: ({ state, data }) => state !== 'talk' || data.length > 0,
  });
// @ts-expect-error -- `talk` has a string
rules(fsm).when('*', ({ state, data }) => state === 'talk' && data > 1, 'idle');

during(fsm, { except: ['idle'] }, ({ state, data }) => {
  if (state === 'hurt') data.toFixed();
  // @ts-expect-error -- `talk` has a string
  else data.toFixed();
  return { update: ({ state, data }) => state === 'hurt' && data.toFixed() };
});

onPause(fsm, '*', ({ state, data }) => state === 'hurt' && data.toFixed());
onResume(fsm, '*', ({ state, data }) => state === 'hurt' && data.toFixed());
// @ts-expect-error -- `talk` has a string
onPause(fsm, '*', ({ state, data }) => state === 'talk' && data.toFixed());

delegate('draw').on(fsm, '*', ({ state, data }) => state === 'hurt' && data.toFixed());
// @ts-expect-error -- `talk` has a string
delegate('draw').on(fsm, '*', ({ state, data }) => state === 'talk' && data.toFixed());

onTransition(fsm, '*', 'idle', ({ state, data }) => state === 'hurt' && data.toFixed());
precondition(fsm, '*', 'idle', ({ state, data }) => state === 'talk' && data);
// @ts-expect-error -- a number is no answer
precondition(fsm, '*', 'idle', ({ state, data }) => state === 'hurt' && data);

strategies(fsm, { idle: ({ state, data }) => (state === 'hurt' ? data : 0) });
// @ts-expect-error -- a string is no score
strategies(fsm, { idle: ({ state, data }) => (state === 'talk' ? data : 0) });

export const damageOf = ({ state, data }: VisitOf<typeof fsm>): number =>
  state === 'hurt' ? data : 0;
export const hooks: HooksOf<typeof fsm, 'hurt' | 'talk'> = {
  update: ({ state, data }) => (state === 'hurt' ? data.toFixed() : data.trim()),
  // @ts-expect-error -- the other way round
  exit: ({ state, data }) => (state === 'talk' ? data.toFixed() : data),
};
fsm.on('*', damageOf).on('hurt', damageOf).on('hurt', hooks);
sequence(fsm, fsm.state).wait(damageOf);

// A `Visit` of several states does not tie its data to its state.
declare const ofOne: Visit<State, Declared, 'hurt'>;
declare const ofAny: Visit<State, Declared>;
damageOf(ofOne);
// @ts-expect-error -- annotate it with `VisitOf`
damageOf(ofAny);

export function loader<Value>(use: (value: Value) => void) {
  return createFSM<'idle' | 'ready', { data: { ready: Value } }>().on('*', (visit) => {
    if (visit.state === 'ready') use(visit.data);
    // @ts-expect-error -- `idle` has no Value
    else use(visit.data);
  });
}

// What a hook returns is not checked, as that would make this field's type circular.
export class Hero {
  fsm = createFSM<State, Declared>()
    .on('idle', { update: () => this.fsm.go('hurt', 1) })
    .on('hurt', undefined, () => this.fsm.go('idle'))
    .on(
      ['idle', 'talk'],
      ({ state, data }) => state === 'talk' && this.fsm.go('hurt', data.length),
    );
}
// @ts-expect-error -- the field is not `any`
new Hero().fsm.go('hurt');
