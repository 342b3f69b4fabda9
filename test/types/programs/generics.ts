// Factories and helpers that leave a state, a payload or a context open.
import { createFSM, defineFSM, type Having, type Visit } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { push } from 'enum-fsm/stack';
import { cooldown } from 'enum-fsm/timing';

export function loader<Value>(value: Value) {
  const fsm = createFSM<'idle' | 'ready', { data: { ready: Value }; events: { done: Value } }>({
    initial: 'idle',
  });
  fsm.go('ready', value);
  // @ts-expect-error -- the payload is missing
  fsm.go('ready');
  // @ts-expect-error -- not a Value
  fsm.go('ready', 1);
  fsm.start('ready', value).reenter('ready', value);
  fsm.go('idle');
  push(fsm, 'ready', value);
  send(fsm, 'done', value);
  // @ts-expect-error -- the payload is missing
  send(fsm, 'done');
  rules(fsm).onEvent('idle', 'done', 'ready').after('ready', 1, 'idle');
  // @ts-expect-error -- a timer has no payload to give
  rules(fsm).after('idle', 1, 'ready');
  fsm.dataIn('ready') satisfies Value | undefined;

  const closed = fsm.allow({ idle: ['ready'], ready: ['idle'] });
  closed.on('idle', ({ go }) => go('ready', value));
  // @ts-expect-error -- the payload is missing
  closed.on('idle', ({ go }) => go('ready'));
  rules(closed).onEvent('idle', 'done', 'ready');
  return closed;
}
loader(1).go('ready', 2);
// @ts-expect-error -- this one loads numbers
loader(1).go('ready', '2');

interface Body {
  speed: number;
}
function addStun<S extends string>(fsm: Having<'stun', S, { context: Body }>, back: NoInfer<S>) {
  fsm.on('stun', ({ context, go }) => context.speed === 0 && go(back));
  // @ts-expect-error -- the helper has not asked for this state
  fsm.on('stun', ({ go }) => go('idle'));
  // @ts-expect-error -- nor for this member of the context
  fsm.on('stun', ({ context }) => context.mana);
  rules(fsm)
    .after('stun', 1, back)
    .when(back, ({ context }) => context.speed > 9, 'stun')
    .onEvent('*', 'hit', 'stun')
    .onEvent('stun', 'cure', back);
  // @ts-expect-error -- the helper has not asked for this state
  rules(fsm).after('stun', 1, 'idle');
  cooldown(fsm, 'stun', 1);
  nest(fsm, 'stun', defineFSM<'up'>(), { exits: { up: back } });
}

type State = 'idle' | 'stun' | 'dead';
interface Declared {
  context: Body & { hp: number };
  data: { dead: string };
  events: { hit: undefined; cure: undefined };
}
const enemy = defineFSM<State, Declared>().allow({ idle: ['stun'], stun: ['idle'], dead: [] });
addStun(enemy, 'idle');
addStun(createFSM({ states: ['stun', 'fly'], context: { speed: 1 } }), 'fly');
// @ts-expect-error -- no state of the enemy
addStun(enemy, 'fly');
// @ts-expect-error -- lacks the state
addStun(defineFSM<'idle', Declared>(), 'idle');
// @ts-expect-error -- lacks a context
addStun(defineFSM<State>(), 'idle');
// @ts-expect-error -- a spawn cannot be described
addStun(enemy.spawn({ speed: 1, hp: 1 }), 'idle');

// A target that is one of several states needs a payload that suits each that takes one.
const mixed = createFSM<State, { data: { stun: number | undefined; dead: string } }>();
declare const idleOrDead: 'idle' | 'dead';
declare const stunOrDead: 'stun' | 'dead';
mixed.go(idleOrDead, 'fell');
// @ts-expect-error -- `dead` needs its payload
mixed.go(idleOrDead);
// @ts-expect-error -- `stun` would get a string
mixed.go(stunOrDead, 'fell');

// A hook may know less than its machine, but nothing that is untrue.
enemy.on('dead', ({ data }: Visit<State, { data: { dead: string } }, 'dead'>) => data);
// @ts-expect-error -- the payload is a string
enemy.on('dead', ({ data }: Visit<State, { data: { dead: number } }, 'dead'>) => data);
