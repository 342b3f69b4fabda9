import type { Machine } from 'enum-fsm';
import { send } from 'enum-fsm/rules';
import { advance, distance } from '../shared/geometry.js';
import { roll } from '../shared/random.js';
import type { Simulation } from '../shared/simulation.js';
import type { Types } from './attacks.js';
import { boss, type Phase } from './boss.js';
import { isInReach, moveHero, wantsToSwing } from './hero.js';
import { FLOOR, HERO, MINION, hurt, keepInside, makeLair, type Lair } from './lair.js';
import { contextFor, minion } from './minion.js';

/** After the duel, this many blows during wind-ups make the boss stagger. */
export const STRAIN_LIMIT = 4;
const SWORD_DAMAGE = 5;
const SHOT_SPEED = 8;

type Pool = readonly ReturnType<typeof minion.spawn>[];

export interface BossSimulation extends Simulation<Lair> {
  readonly machine: Machine<Phase, Types>;
}

/** Wakes a pooled minion beside the boss, if one is free. */
function raiseMinion(lair: Lair, pool: Pool): void {
  const free = pool.find(({ context }) => !context.self.active);
  if (!free) return;
  const { self } = free.reset().context;
  const heading = roll(lair, 0, 2 * Math.PI);
  Object.assign(self, { x: lair.boss.x, y: lair.boss.y, heading, active: true, opacity: 0 });
  advance(self, 5);
  keepInside(self, MINION.radius);
}

function swing(lair: Lair, machine: Machine<Phase, Types>, pool: Pool): void {
  lair.hero.recovery = HERO.swingTime;
  for (const one of pool) {
    const { self } = one.context;
    if (self.active && isInReach(lair, self)) send(one, 'hit');
  }
  if (!isInReach(lair, lair.boss)) return;
  lair.boss.hp = Math.max(lair.boss.hp - SWORD_DAMAGE, 0);
  if (lair.boss.glow === 0 || machine.is('duel')) return;
  if (++lair.boss.strain >= STRAIN_LIMIT) send(machine, 'stagger');
}

function moveShots(lair: Lair, dt: number): void {
  for (const shot of lair.shots) {
    advance(shot, SHOT_SPEED * dt);
    if (distance(shot, lair.hero) < HERO.radius) hurt(lair.hero, 1);
  }
  lair.shots = lair.shots.filter(
    ({ x, y }) => x > 0 && x < FLOOR.width && y > 0 && y < FLOOR.height,
  );
}

export function createBoss(seed: number): BossSimulation {
  const lair = makeLair(seed);
  const machine = boss.spawn(lair);
  const pool = lair.minions.map((_, slot) => minion.spawn(contextFor(lair, slot)));
  return {
    world: lair,
    machine,
    actors: [
      { name: 'boss', machine },
      ...pool.map((one, slot) => ({ name: `minion ${String(slot + 1)}`, machine: one })),
    ],
    step(dt) {
      machine.update(dt);
      for (; lair.summons > 0; lair.summons--) raiseMinion(lair, pool);
      for (const one of pool) if (one.context.self.active) one.update(dt);
      moveShots(lair, dt);
      moveHero(lair, dt);
      if (wantsToSwing(lair)) swing(lair, machine, pool);
    },
  };
}
