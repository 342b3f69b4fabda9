// The update hooks that all of the drone's strategies are built from.
import { advance, bearing, distance, turnTowards, type Point } from '../shared/geometry.js';
import { ENEMY_RANGE, lookAhead, type Field } from './field.js';

type Behaviour = (visit: { context: Field; dt: number }) => void;

export const TURN_SPEED = 3;
export const RELOAD_TIME = 0.4;

/** Flies straight on, and brakes over the last unit before an obstacle. */
export function move(speed: number): Behaviour {
  return ({ context, dt }) => {
    advance(context.drone, speed * Math.min(lookAhead(context).clearance, 1) * dt);
  };
}

export function turn(towards: (field: Field) => Point): Behaviour {
  return ({ context, dt }) => {
    turnTowards(context.drone, towards(context), TURN_SPEED * dt);
  };
}

export const shoot: Behaviour = ({ context: { drone, enemy } }) => {
  if (
    drone.reload > 0 ||
    distance(drone, enemy) > ENEMY_RANGE ||
    Math.abs(bearing(drone, enemy)) > 0.2
  )
    return;
  enemy.hp -= 12;
  drone.reload = RELOAD_TIME;
};
