// Enums with helpers and aliases, and the plain numbers that would pass for their members.
/* eslint-disable @typescript-eslint/no-namespace, @typescript-eslint/no-duplicate-enum-values, @typescript-eslint/prefer-literal-enum-member -- Users write such enums. */
import { createFSM, defineFSM, type FSM, type Having, type StateId } from 'enum-fsm';
import { attempt } from 'enum-fsm/async';
import { stateOf } from 'enum-fsm/nest';
import { sequence } from 'enum-fsm/sequence';
import { push } from 'enum-fsm/stack';

export enum Move {
  Idle,
  Jump,
  Fall,
  FirstAir = Jump,
}
export namespace Move {
  export const isAirborne = (move: Move): boolean => move >= Move.FirstAir;
  export function parse(name: string): Move {
    return name ? Move.Jump : Move.Idle;
  }
}
export enum Door {
  Shut = 'shut',
  Open = 'open',
  Default = 'shut',
}
export namespace Door {
  export const all = (): Door[] => [Door.Shut, Door.Open];
}

export const declared = createFSM<Move>({ states: Move, initial: Move.Idle });
export const inferred = createFSM({ states: Move, initial: Move.Idle });
export const door = defineFSM({ states: Door, initial: Door.Default }).spawn();
defineFSM<Door>({ states: Door });
inferred.state satisfies Move;
door.state satisfies Door;
inferred.go(Move.FirstAir);
inferred.onEach({ [Move.Idle]: {}, [Move.Jump]: {}, [Move.Fall]: {} });
// @ts-expect-error -- a helper is no state
inferred.go(Move.parse);
// @ts-expect-error -- nor is its name
inferred.go('parse');
door.go(Door.Open);
// @ts-expect-error -- a helper is no state
door.go(Door.all);
// @ts-expect-error -- only functions are skipped
createFSM<Move>({ states: { Idle: Move.Idle, speeds: [1] } });

declare const move: Move;
declare const count: number;
declared.start(move).reenter(move);
declared.on('*', ({ go }) => go(move)).go(move);
push(declared, move);
void attempt(declared, move);
stateOf(declared, move);
sequence(declared, Move.Idle).go(move);
// @ts-expect-error -- it may be no member
declared.go(count);
// @ts-expect-error -- it may be no member
declared.start(count);
// @ts-expect-error -- it may be no member
declared.reenter(count);
// @ts-expect-error -- it may be no member
declared.on('*', ({ go }) => go(count));
// @ts-expect-error -- it may be no member
push(declared, count);
// @ts-expect-error -- it may be no member
void attempt(declared, count);
// @ts-expect-error -- it may be no member
stateOf(declared, count);
// @ts-expect-error -- it may be no member
sequence(declared, Move.Idle).go(count);

createFSM<number>().go(count);
createFSM<number | 'off'>().go(count);
createFSM().go(count);

enum Computed {
  Short = 'a'.length,
  Long = 'ab'.length,
}
declare const computed: Computed;
createFSM<Computed>({ states: Computed }).start(Computed.Short).go(computed);

export function overStates<S extends StateId, K extends S>(fsm: FSM<S>, any: S, some: K): K {
  fsm.start(any).go(some);
  push(fsm, some);
  return some;
}
export function overMembers<M extends Move>(to: M): M {
  declared.go(to);
  return to;
}
export function addLanding<S extends StateId>(fsm: Having<Move.Fall, S>, back: NoInfer<S>): void {
  fsm.on(Move.Fall, ({ go }) => go(back)).on(back, ({ go }) => go(Move.Fall));
}
