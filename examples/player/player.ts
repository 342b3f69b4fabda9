import { defineFSM, type Machine } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { overlaps } from '../shared/geometry.js';
import type { Simulation } from '../shared/simulation.js';
import { FULL_HEALTH, makeHero, type Events, type Hero } from './hero.js';
import { motion } from './motion.js';
import { makeBody, type Box } from './physics.js';

export enum Life {
  Alive = 'alive',
  Dead = 'dead',
}

export enum Form {
  Warrior = 'warrior',
  Mage = 'mage',
}

interface Types {
  context: Hero;
  events: Events;
}

/** Runs beside `motion`, and decides what the attack key means. `motion` decides if it can be done. */
export const form = defineFSM<Form, Types>({ name: 'form', initial: Form.Warrior });

rules(form)
  .onEvent(Form.Warrior, 'transform', Form.Mage)
  .onEvent(Form.Mage, 'transform', Form.Warrior)
  .onEvent(Form.Warrior, 'use', (visit) => send(visit, 'slash'))
  .onEvent(Form.Mage, 'use', (visit) => send(visit, 'spell'));

export const player = defineFSM<Life, Types>({ name: 'player', initial: Life.Alive });

player.on(Life.Alive, {
  enter: ({ context }) => Object.assign(context, { body: makeBody(), hp: FULL_HEALTH, opacity: 1 }),
});
nest(player, Life.Alive, motion);
nest(player, Life.Alive, form, { history: true });
rules(player).when(Life.Alive, ({ context }) => context.hp <= 0, Life.Dead, { label: 'no health' });
sequence(player, Life.Dead)
  .wait(0.6)
  .over(0.5, ({ context }, progress) => (context.opacity = 1 - progress))
  .go(Life.Alive);

export const SPIKES: Box = { x: 640, y: 266, width: 60, height: 12 };

export interface PlayerSimulation extends Simulation<Hero> {
  readonly machine: Machine<Life, Types>;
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
      if (machine.is(Life.Alive) && overlaps(world.body, SPIKES))
        send(machine, 'hit', { damage: 1, direction: -world.facing });
    },
  };
}
