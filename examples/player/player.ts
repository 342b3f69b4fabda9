import { defineFSM, type Machine } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { overlaps } from '../shared/geometry.js';
import type { Simulation } from '../shared/simulation.js';
import { FULL_HEALTH, makeHero, type Events, type Hero } from './hero.js';
import { motion } from './motion.js';
import { makeBody, type Box } from './physics.js';

interface Types {
  context: Hero;
  events: Events;
}

/** Runs beside `motion`, and decides what the attack key means. `motion` decides if it can be done. */
export const form = defineFSM<'warrior' | 'mage', Types>({ name: 'form', initial: 'warrior' });

rules(form)
  .onEvent('warrior', 'transform', 'mage')
  .onEvent('mage', 'transform', 'warrior')
  .onEvent('warrior', 'use', (visit) => send(visit, 'slash'))
  .onEvent('mage', 'use', (visit) => send(visit, 'spell'));

export const player = defineFSM<'alive' | 'dead', Types>({ name: 'player', initial: 'alive' });

player.on('alive', {
  enter: ({ context }) => Object.assign(context, { body: makeBody(), hp: FULL_HEALTH, opacity: 1 }),
});
nest(player, 'alive', motion);
nest(player, 'alive', form, { history: true });
rules(player).when('alive', ({ context }) => context.hp <= 0, 'dead', { label: 'no health' });
sequence(player, 'dead')
  .wait(0.6)
  .over(0.5, ({ context }, progress) => (context.opacity = 1 - progress))
  .go('alive');

export const SPIKES: Box = { x: 640, y: 266, width: 60, height: 12 };

export interface PlayerSimulation extends Simulation<Hero> {
  readonly machine: Machine<'alive' | 'dead', Types>;
}

export function createPlayer(): PlayerSimulation {
  const world = makeHero();
  const machine = player.spawn(world);
  return {
    world,
    machine,
    actors: [{ name: 'player', machine }],
    step(dt) {
      machine.update(dt);
      if (machine.is('alive') && overlaps(world.body, SPIKES))
        send(machine, 'hit', { damage: 1, direction: -world.facing });
    },
  };
}
