import { send } from 'enum-fsm/rules';
import type { Cue } from '../shared/timeline.js';
import type { PlayerSimulation } from './player.js';

export const SECONDS = 10;

/** Input that takes the player through every state. */
export function scriptFor({ world, machine }: PlayerSimulation): Cue[] {
  const steer = (time: number, x: number): Cue => [
    time,
    x ? 'hold right' : 'let go',
    () => (world.inputX = x),
  ];
  const press = (time: number, key: 'jump' | 'dash' | 'use' | 'transform', note = ''): Cue => [
    time,
    `${key}${note}`,
    () => send(machine, key),
  ];
  const hit = (time: number, damage: number): Cue => [
    time,
    `a hit of ${String(damage)}`,
    () => send(machine, 'hit', { damage, direction: -1 }),
  ];
  return [
    steer(0.2, 1),
    press(0.77, 'jump', ', off the ledge'),
    press(1.5, 'jump', ', off a wall'),
    press(2.4, 'dash'),
    press(2.75, 'dash', ', too soon'),
    press(2.95, 'jump', ', before landing'),
    steer(4.4, 0),
    press(4.8, 'use'),
    press(5.4, 'jump'),
    press(5.55, 'use', ', in the air'),
    press(6.4, 'use'),
    hit(6.5, 1),
    press(7.2, 'transform'),
    press(7.4, 'use'),
    hit(8.2, 2),
  ];
}
