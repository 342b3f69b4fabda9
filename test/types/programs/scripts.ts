// What sequences, delegates and weighted targets ask of the types, whatever the machine's shape.
import { createFSM, defineFSM, type Having, type Visit } from 'enum-fsm';
import { bind } from 'enum-fsm/bind';
import { delegate, type Delegate } from 'enum-fsm/delegate';
import { stateOf } from 'enum-fsm/nest';
import { rules, weighted } from 'enum-fsm/rules';
import { sequence, type Sequence } from 'enum-fsm/sequence';

export type State = 'choose' | 'slam' | 'volley' | 'hurt';
export interface Boss {
  context: { hp: number };
  data: { hurt: { damage: number } };
  events: { hit: { damage: number }; roar: undefined };
}
export const boss = defineFSM<State, Boss>({ initial: 'choose' });
export const machine = boss.spawn({ hp: 3 }).reset();

// Every function of a sequence gets the visit of its state.
export const flinch = sequence(boss, 'hurt')
  .do(({ context, data }) => (context.hp -= data.damage))
  .wait(({ data }) => data.damage / 10)
  .over(1, ({ context }, progress) => (context.hp += progress))
  .until(({ context }) => context.hp > 0)
  .repeat(
    ({ data }) => data.damage,
    (steps) => steps.wait(0),
  )
  .while(
    ({ time }) => time < 3,
    (steps) => steps.wait(1),
  )
  .if(
    ({ data }) => data.damage > 1,
    (steps) => steps.go('hurt', ({ data }) => ({ damage: data.damage - 1 })),
    (steps) => steps.go('choose'),
  );
// @ts-expect-error -- This state has no payload.
sequence(boss, 'slam').wait(({ data }) => data.damage);
// @ts-expect-error -- A guard must answer at once.
sequence(boss, 'slam').until(() => Promise.resolve(true));
// @ts-expect-error -- A sequence belongs to one state.
sequence(boss, '*');
// @ts-expect-error -- This state takes no payload.
sequence(boss, 'slam').go('choose', () => 1);

// A part of a sequence can be shared, and so can a helper that adds one.
const pause = (steps: Sequence<State, Boss, 'slam'>): unknown => steps.wait(1);
sequence(boss, 'slam').repeat(2, pause);
function addStun<S extends string>(fsm: Having<'hurt', S>, back: NoInfer<S>): void {
  sequence(fsm, 'hurt').wait(1).go(back);
}
addStun(defineFSM<State>(), 'choose');

// A jump takes the payload of its own target.
const minion = createFSM<'idle'>();
sequence(minion, 'idle').go(stateOf(boss, 'slam'));
sequence(minion, 'idle').go(stateOf(boss, 'hurt'), ({ time }) => ({ damage: time }));
// @ts-expect-error -- The payload is missing.
sequence(minion, 'idle').go(stateOf(boss, 'hurt'));

// Weights and dice get the visit, in every kind of rule.
rules(boss)
  .when('*', () => true, weighted({ slam: 3, volley: ({ context }) => context.hp }))
  .onEvent('choose', 'hit', weighted({ hurt: 1, slam: ({ context }) => context.hp }))
  .after(
    'hurt',
    1,
    weighted({ slam: 1 }, ({ data }) => data.damage),
  );
sequence(boss, 'hurt').go(weighted({ slam: 1, volley: 2 }, ({ data }) => data.damage));
// @ts-expect-error -- One of the states is misspelt.
rules(boss).after('choose', 1, weighted({ slam: 1, voley: 1 }));
// @ts-expect-error -- This event has no payload for the state.
rules(boss).onEvent('choose', 'roar', weighted({ hurt: 1 }));
// @ts-expect-error -- A weight is a number.
sequence(boss, 'choose').go(weighted({ slam: () => true }));

// A weighted target can be kept, and used more than once.
export const attack = weighted({ slam: 3, volley: ({ time }) => time });
export const wary = weighted({ slam: ({ context }: Visit<State, Boss>) => context.hp });
rules(boss).after('choose', 1, attack).after('hurt', 1, wary);
sequence(boss, 'choose').go(attack).go(wary);
// @ts-expect-error -- The weight needs another context.
rules(defineFSM<State, { context: string }>()).after('choose', 1, wary);

// A delegate's arguments are checked in its calls and its hooks.
export const draw = delegate<[pen: string, scale?: number]>('draw', { paused: true });
export const fixedUpdate: Delegate = delegate('fixed_update');
draw
  .on(boss, 'hurt', ({ data }, pen, scale = 1) => pen.repeat(data.damage * scale))
  .on(boss, ['slam', 'volley'], ({ state }) => state satisfies 'slam' | 'volley')
  .on(boss, '*', ({ context }) => context.hp)
  .off(boss, 'hurt');
draw(machine, 'ink');
fixedUpdate(minion);
// @ts-expect-error -- The pen is missing.
draw(machine);
// @ts-expect-error -- A definition does not run.
draw(boss, 'ink');
// @ts-expect-error -- The pen is no number.
draw.on(boss, 'slam', (_visit, pen: number) => pen);

// bind takes delegates of any arguments, and still finds a misspelt state.
const noop = (): void => undefined;
bind(boss, { slam_draw: noop, Slam_fixed_update: noop }, [draw, fixedUpdate]);
// @ts-expect-error -- Without the delegate, this is the update hook of no state.
bind(boss, { slam_fixed_update: noop });
// @ts-expect-error -- The state is misspelt.
bind(boss, { slma_enter: noop }, [draw]);
// @ts-expect-error -- A name is no delegate.
bind(boss, { slam_draw: noop }, ['draw']);
