import { clamp, type Point, type Pose } from '../shared/geometry.js';
import type { Dice } from '../shared/random.js';

/** The size of the floor. */
export const FLOOR = { width: 24, height: 16 } as const;
export const BOSS = { health: 240, radius: 1.2 } as const;
export const HERO = { health: 10, radius: 0.4, reach: 2.4, swingTime: 0.45 } as const;
export const MINION = { pool: 4, radius: 0.35 } as const;

export interface Boss extends Pose {
  hp: number;
  /** From 0 up to 1 while it winds up an attack. */
  glow: number;
  /** The radius of a slam's shock wave, or 0. */
  wave: number;
  /** How many blows have caught it winding up since it last staggered. */
  strain: number;
  opacity: number;
}

export interface Hero extends Pose {
  hp: number;
  /** The time until the next swing. It is `HERO.swingTime` at the moment of one. */
  recovery: number;
  /** The time for which it cannot be hurt again. */
  shield: number;
  /** Where it is heading while nobody steers. */
  goal: Point;
}

export interface Minion extends Pose {
  /** False while it lies in the pool. */
  active: boolean;
  opacity: number;
}

export interface Controls {
  /** Each -1, 0 or 1. */
  x: number;
  y: number;
  swing: boolean;
}

/** The whole fight as plain JSON, dice included. With the machines' snapshots, it is a save. */
export interface Lair extends Dice {
  boss: Boss;
  hero: Hero;
  /** With `null`, the hero plays itself. */
  controls: Controls | null;
  shots: Pose[];
  minions: Minion[];
  /** How many minions the boss has called for in this step. */
  summons: number;
}

export function makeBoss(): Boss {
  return {
    x: 16,
    y: 8,
    heading: Math.PI,
    hp: BOSS.health,
    glow: 0,
    wave: 0,
    strain: 0,
    opacity: 1,
  };
}

export function makeHero(): Hero {
  return { x: 3, y: 8, heading: 0, hp: HERO.health, recovery: 0, shield: 1, goal: { x: 8, y: 8 } };
}

export function makeLair(seed: number): Lair {
  const pooled = (): Minion => ({ x: 0, y: 0, heading: 0, active: false, opacity: 0 });
  return {
    seed,
    boss: makeBoss(),
    hero: makeHero(),
    controls: null,
    shots: [],
    minions: Array.from({ length: MINION.pool }, pooled),
    summons: 0,
  };
}

export function keepInside(point: Point, radius: number): void {
  point.x = clamp(point.x, radius, FLOOR.width - radius);
  point.y = clamp(point.y, radius, FLOOR.height - radius);
}

export function hurt(hero: Hero, damage: number): void {
  if (hero.shield > 0) return;
  hero.hp -= damage;
  hero.shield = 1;
}
