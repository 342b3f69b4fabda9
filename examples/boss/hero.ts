// The boss's opponent, which has no machine.
import { advance, distance, walkTo, type Point } from '../shared/geometry.js';
import { roll } from '../shared/random.js';
import { HERO, keepInside, makeHero, type Lair } from './lair.js';

const SPEED = 5;

export function isInReach({ hero }: Lair, target: Point): boolean {
  return distance(hero, target) < HERO.reach;
}

/** Darts from spot to spot around the boss. */
function circle(lair: Lair, dt: number): void {
  const { hero, boss } = lair;
  if (!walkTo(hero, hero.goal, SPEED * dt)) return;
  const spot = { x: boss.x, y: boss.y, heading: roll(lair, 0, 2 * Math.PI) };
  advance(spot, roll(lair, 1.6, 4));
  keepInside(spot, HERO.radius);
  hero.goal = { x: spot.x, y: spot.y };
}

export function moveHero(lair: Lair, dt: number): void {
  if (lair.hero.hp <= 0) lair.hero = makeHero();
  const { hero, controls } = lair;
  hero.recovery = Math.max(hero.recovery - dt, 0);
  hero.shield = Math.max(hero.shield - dt, 0);
  if (!controls) {
    circle(lair, dt);
  } else if (controls.x || controls.y) {
    hero.heading = Math.atan2(controls.y, controls.x);
    advance(hero, SPEED * dt);
    keepInside(hero, HERO.radius);
  }
}

export function wantsToSwing(lair: Lair): boolean {
  if (lair.hero.recovery > 0) return false;
  if (lair.controls) return lair.controls.swing;
  const foes = [lair.boss, ...lair.minions.filter(({ active }) => active)];
  return foes.some((foe) => isInReach(lair, foe));
}
