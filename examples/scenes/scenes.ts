import { createFSM, type Departure, type Machine, type Visit } from 'enum-fsm';
import { rules } from 'enum-fsm/rules';
import { wait } from 'enum-fsm/timing';
import type { Simulation } from '../shared/simulation.js';

export type Scene = 'boot' | 'loading' | 'failed' | 'menu' | 'game';

export interface Screen {
  attempts: number;
  /** How far the current fade-out has come, from 0 to 1. */
  fade: number;
  gamesStarted: number;
}

interface Types {
  context: Screen;
  events: Record<'play' | 'quit', undefined>;
}

export interface ScenesSimulation extends Simulation<Screen> {
  readonly machine: Machine<Scene, Types>;
}

/** A bad connection: the first attempt hangs, the second fails, the third works. */
async function download(visit: Visit<Scene, Types>): Promise<boolean> {
  const attempt = ++visit.context.attempts;
  await wait(visit, attempt === 1 ? 60 : 0.5);
  return attempt > 2;
}

function fadeOut(departure: Departure<Scene, Types>): Promise<void> {
  return wait(departure, 0.5, (progress) => (departure.context.fade = progress));
}

export function createScenes(): ScenesSimulation {
  const world: Screen = { attempts: 0, fade: 0, gamesStarted: 0 };
  const machine = createFSM<Scene, Types>({ name: 'scenes', initial: 'boot', context: world })
    .allow({
      boot: ['loading'],
      loading: ['failed', 'menu'],
      failed: ['loading'],
      menu: ['game'],
      game: ['menu'],
    })
    .on('*', { enter: ({ context }) => (context.fade = 0) })
    .on('loading', {
      async enter(visit) {
        visit.go((await download(visit)) ? 'menu' : 'failed');
      },
    })
    .on('game', { enter: ({ context }) => context.gamesStarted++ })
    .on(['menu', 'game'], { exit: fadeOut });

  rules(machine)
    .after('boot', 0.2, 'loading')
    .after('loading', 2, 'failed', { label: 'timeout' })
    .after('failed', 0.5, 'loading', { label: 'retry' })
    .onEvent('menu', 'play', 'game')
    .onEvent('game', 'quit', 'menu');

  return {
    world,
    machine,
    actors: [{ name: 'scenes', machine }],
    step: machine.update.bind(machine),
  };
}
