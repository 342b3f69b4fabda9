import { createFSM, defineFSM } from 'enum-fsm';
import { activePaths, nest } from 'enum-fsm/nest';
import { recorder, visits } from '../recorder.js';

/**
 * A recorded tree that has not started. Each machine begins in its first state.
 *
 *     boss: calm ─┬ legs: walk, run
 *                 └ arms: rest, aim
 *           rage ─┬ moves: slam, combo ── blows: left, right
 *                 └ voice: roar, pant
 *           menu, dead
 *
 * `make` makes the children, and `options` holds the options of `nest` for each.
 */
export function bossTree({ make = defineFSM, onError = undefined, ...options } = {}) {
  const tools = recorder();
  const machine = (create, name, states) =>
    tools.record(create({ name, states, initial: states[0], onError }));
  const boss = machine(createFSM, 'boss', ['calm', 'rage', 'menu', 'dead']);
  const legs = machine(make, 'legs', ['walk', 'run']);
  const arms = machine(make, 'arms', ['rest', 'aim']);
  const moves = machine(make, 'moves', ['slam', 'combo']);
  const blows = machine(make, 'blows', ['left', 'right']);
  const voice = machine(make, 'voice', ['roar', 'pant']);
  nest(boss, 'calm', legs, options.legs);
  nest(boss, 'calm', arms, options.arms);
  nest(boss, 'rage', moves, options.moves);
  nest(boss, 'rage', voice, options.voice);
  nest(moves, 'combo', blows, options.blows);

  const entered = [boss, legs, arms, moves, blows, voice].map(visits);
  return {
    ...tools,
    boss,
    legs,
    arms,
    moves,
    blows,
    voice,
    /** Starts the boss, and forgets what that recorded. */
    start(state = 'calm') {
      boss.start(state);
      tools.log();
    },
    paths: () => activePaths(boss).map((path) => path.join('/')),
    /** The latest visit to a state that ran its enter hooks. */
    visitTo: (state) => entered.flat().findLast((visit) => visit.state === state),
  };
}

export const always = () => true;

/** What a jump from where the boss starts to the state `right` records. */
export const CALM_TO_RIGHT = '-rest -walk -calm +rage +combo +right +roar';
