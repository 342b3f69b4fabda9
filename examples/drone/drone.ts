import { defineFSM } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { strategies } from 'enum-fsm/strategy';
import { bearing, clamp, distance, type Point } from '../shared/geometry.js';
import { roll } from '../shared/random.js';
import type { Simulation } from '../shared/simulation.js';
import { move, shoot, turn } from './behaviours.js';
import { ENEMY_RANGE, FIELD, enemySpot, lookAhead, makeField, type Field } from './field.js';

interface Types {
  context: Field;
}

const enemyRange = ({ drone, enemy }: Field): number => distance(drone, enemy);

function awayFromEnemy({ drone, enemy }: Field): Point {
  return {
    x: drone.x < enemy.x ? 0 : FIELD.width,
    y: clamp(2 * drone.y - enemy.y, 1, FIELD.height - 1),
  };
}

function pastObstacle(field: Field): Point {
  const { x, y, heading } = field.drone;
  const angle = heading + lookAhead(field).wayPast;
  return { x: x + Math.cos(angle), y: y + Math.sin(angle) };
}

const wander = defineFSM<'aim' | 'cruise', Types>({ initial: 'aim' })
  .on('*', { update: turn(({ drone }) => drone.goal) })
  .on('cruise', { update: move(2) });
rules(wander)
  .when('aim', ({ context: { drone } }) => Math.abs(bearing(drone, drone.goal)) < 1.5, 'cruise', {
    label: 'on course',
  })
  .when('cruise', ({ context: { drone } }) => Math.abs(bearing(drone, drone.goal)) > 2, 'aim', {
    label: 'off course',
  });

const hunt = defineFSM<'approach' | 'fire', Types>({ initial: 'approach' })
  .on('*', { update: turn(({ enemy }) => enemy) })
  .on('approach', { update: move(2.4) })
  .on('fire', { update: shoot });
rules(hunt)
  .when('approach', ({ context }) => enemyRange(context) < ENEMY_RANGE - 1, 'fire', {
    label: 'in range',
  })
  .when('fire', ({ context }) => enemyRange(context) > ENEMY_RANGE, 'approach', {
    label: 'out of range',
  });

const flee = defineFSM<'wheel' | 'bolt', Types>({ initial: 'wheel' })
  .on('*', { update: turn(awayFromEnemy) })
  .on('bolt', { update: move(3) });
rules(flee).after('wheel', 0.4, 'bolt');

const avoid = defineFSM<'veer' | 'pass', Types>({ initial: 'veer' })
  .on('veer', { update: turn(pastObstacle) })
  .on('*', { update: move(2) });
rules(avoid)
  .when('veer', ({ context }) => lookAhead(context).clearance > 2, 'pass', { label: 'clear' })
  .when('pass', ({ context }) => lookAhead(context).clearance < 1.5, 'veer', { label: 'blocked' });

export const brain = defineFSM<'wander' | 'hunt' | 'flee' | 'avoid', Types>({
  name: 'drone',
  initial: 'wander',
});
nest(brain, 'wander', wander);
nest(brain, 'hunt', hunt);
nest(brain, 'flee', flee);
nest(brain, 'avoid', avoid);

strategies(
  brain,
  {
    wander: () => 0.2,
    hunt: {
      score: ({ context }) =>
        0.6 * clamp((9 - enemyRange(context)) / 3, 0, 1) * (context.drone.hp / 100),
      feedback: ({ context }) => context.drone.hp / 100,
    },
    flee: ({ context }) =>
      enemyRange(context) < ENEMY_RANGE + 1 ? 0.8 * clamp(1.4 - context.drone.hp / 50, 0, 1) : 0,
    avoid: { score: ({ context }) => clamp(2 - lookAhead(context).clearance, 0, 1), minTime: 1.2 },
  },
  { margin: 0.1, minTime: 0.5, every: 0.1, weights: [0.3, 1.2] },
);

export function createDrone(seed: number, enemyDamage = 3): Simulation<Field> {
  const world = makeField(seed, enemyDamage);
  const { drone, enemy } = world;
  const machine = brain.spawn(world);
  return {
    world,
    actors: [{ name: 'drone', machine }],
    step(dt) {
      machine.update(dt);
      drone.reload = Math.max(drone.reload - dt, 0);
      drone.hp = clamp(
        drone.hp + (enemyRange(world) < ENEMY_RANGE ? -enemy.damage : 4) * dt,
        0,
        100,
      );
      if (enemy.hp <= 0) Object.assign(enemy, enemySpot(world), { hp: 100 });
      if (distance(drone, drone.goal) < 1) {
        drone.crossings++;
        drone.goal = { x: FIELD.width - drone.goal.x, y: roll(world, 2, FIELD.height - 2) };
      }
    },
  };
}
