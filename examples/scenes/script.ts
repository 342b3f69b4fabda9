import { send } from 'enum-fsm/rules';
import type { Cue } from '../shared/timeline.js';
import type { ScenesSimulation } from './scenes.js';

export const SECONDS = 7.5;

/** An impatient player, who goes on pressing while the screen fades. */
export function scriptFor({ world, machine }: ScenesSimulation): Cue[] {
  const mash = (key: 'play' | 'quit', times: number[]): Cue[] =>
    times.map((time) => [
      time,
      key,
      () => {
        const note = machine.pending
          ? `waits: fading to ${machine.pending}, ${(world.fade * 100).toFixed(0)}%`
          : undefined;
        send(machine, key);
        return note;
      },
    ]);
  return [...mash('play', [1, 5, 5.1, 5.25, 5.4]), ...mash('quit', [6.2, 6.35, 6.5])];
}
