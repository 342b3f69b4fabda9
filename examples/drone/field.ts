import { bearing, distance, type Point, type Pose } from '../shared/geometry.js';
import { roll, type Dice } from '../shared/random.js';

export const FIELD = { width: 30, height: 20 } as const;
export const DRONE_RADIUS = 0.3;
export const ENEMY_RANGE = 5;

export interface Obstacle extends Point {
  radius: number;
}

export interface Field extends Dice {
  drone: Pose & { hp: number; goal: Point; crossings: number; reload: number };
  /** A turret, which fires at whatever comes in range. */
  enemy: Point & { hp: number; damage: number };
  obstacles: Obstacle[];
}

/** A free spot for the turret, between the rows of obstacles. */
export function enemySpot(dice: Dice): Point {
  return { x: 7.5 + 5 * Math.floor(roll(dice, 0, 4)), y: roll(dice, 2, FIELD.height - 2) };
}

/** `damage` is what the turret takes from the drone's 100 points of health each second. */
export function makeField(seed: number, damage: number): Field {
  const dice = { seed };
  const obstacles = [5, 10, 15, 20, 25].flatMap((x) =>
    [3.5, 10, 16.5].map((y) => ({
      x: x + roll(dice, -0.6, 0.6),
      y: y + roll(dice, -1.6, 1.6),
      radius: roll(dice, 0.6, 1.1),
    })),
  );
  const drone = {
    x: 1,
    y: 10,
    heading: 0,
    hp: 100,
    goal: { x: FIELD.width - 1, y: 10 },
    crossings: 0,
    reload: 0,
  };
  const enemy = { ...enemySpot(dice), hp: 100, damage };
  return { seed: dice.seed, drone, enemy, obstacles };
}

/** How far the drone can fly straight on before it grazes an obstacle, and which way leads past. */
export function lookAhead({ drone, obstacles }: Field): { clearance: number; wayPast: number } {
  let nearest = { clearance: Infinity, wayPast: 0 };
  for (const obstacle of obstacles) {
    const reach = obstacle.radius + DRONE_RADIUS + 0.1;
    const angle = bearing(drone, obstacle);
    const along = distance(drone, obstacle) * Math.cos(angle);
    const across = distance(drone, obstacle) * Math.sin(angle);
    if (along <= 0 || Math.abs(across) >= reach) continue;
    const clearance = Math.max(along - Math.sqrt(reach ** 2 - across ** 2), 0);
    if (clearance < nearest.clearance) nearest = { clearance, wayPast: across > 0 ? -1 : 1 };
  }
  return nearest;
}
