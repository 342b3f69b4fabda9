// Each attack adds its steps to a sequence, so that several phases can share it.
import type { Sequence } from 'enum-fsm/sequence';
import { advance, distance, turnTowards } from '../shared/geometry.js';
import { roll } from '../shared/random.js';
import { BOSS, HERO, hurt, keepInside, type Lair } from './lair.js';

export const SLAM_RADIUS = 4;
const CHARGE_SPEED = 14;

export interface Types {
  context: Lair;
  // eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- It has no payload.
  events: { stagger: void };
}

type Steps<S extends string, K extends S> = Sequence<S, Types, K>;

function faceHero({ context: { boss, hero } }: { context: Lair }): void {
  turnTowards(boss, hero, Math.PI);
}

function fire({ context: { boss, shots } }: { context: Lair }): void {
  shots.push({ x: boss.x, y: boss.y, heading: boss.heading });
}

/** The warning before an attack, during which a blow strains the boss. */
function windUp<S extends string, K extends S>(steps: Steps<S, K>, time: number): Steps<S, K> {
  return steps
    .do(faceHero)
    .over(time, ({ context }, progress) => (context.boss.glow = progress))
    .do(({ context }) => (context.boss.glow = 0));
}

export function slam<S extends string, K extends S>(steps: Steps<S, K>): Steps<S, K> {
  return windUp(steps, 0.8)
    .over(0.3, ({ context: { boss, hero } }, progress) => {
      boss.wave = progress * SLAM_RADIUS;
      if (distance(boss, hero) < boss.wave) hurt(hero, 2);
    })
    .do(({ context }) => (context.boss.wave = 0))
    .wait(0.5);
}

export function volley<S extends string, K extends S>(
  steps: Steps<S, K>,
  shots: number,
): Steps<S, K> {
  return windUp(steps, 0.5).repeat(shots, (shot) => shot.do(faceHero).do(fire).wait(0.2));
}

export function summon<S extends string, K extends S>(steps: Steps<S, K>): Steps<S, K> {
  return windUp(steps, 0.6).repeat(
    ({ context }) => Math.floor(roll(context, 2, 4)),
    (call) => call.do(({ context }) => context.summons++).wait(0.3),
  );
}

export function spiral<S extends string, K extends S>(steps: Steps<S, K>): Steps<S, K> {
  // The shots are closer together than two frames, and the pace still does not drift.
  return windUp(steps, 0.5).repeat(32, (shot) =>
    shot
      .do(fire)
      .do(({ context }) => (context.boss.heading += Math.PI / 8))
      .wait(0.03),
  );
}

export function charge<S extends string, K extends S>(steps: Steps<S, K>): Steps<S, K> {
  return windUp(steps, 0.5)
    .over(0.6, ({ context: { boss, hero }, dt }) => {
      advance(boss, CHARGE_SPEED * dt);
      keepInside(boss, BOSS.radius);
      if (distance(boss, hero) < BOSS.radius + HERO.radius) hurt(hero, 3);
    })
    .wait(0.4);
}
