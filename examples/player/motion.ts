import { defineFSM, type Visit } from 'enum-fsm';
import { rules } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { buffer, cooldown } from 'enum-fsm/timing';
import type { Events, Hero, Hit } from './hero.js';
import { move } from './physics.js';

/** Its values are strings, so a trace or a save reads the same whatever their order. */
export enum Motion {
  Idle = 'idle',
  Run = 'run',
  Jump = 'jump',
  Fall = 'fall',
  WallSlide = 'wallSlide',
  Dash = 'dash',
  Attack = 'attack',
  AirSlash = 'airSlash',
  Cast = 'cast',
  Hurt = 'hurt',
}

interface Types {
  context: Hero;
  data: { [Motion.Hurt]: Hit };
  events: Events;
}

export const DASH = { speed: 700, time: 0.2, cooldown: 0.5 } as const;
const RUN_SPEED = 240;
const JUMP_SPEED = 620;
const SLIDE_SPEED = 70;
const GRAVITY = 1800;
const COYOTE_TIME = 0.1;
const JUMP_BUFFER = 0.12;

const GROUND = [Motion.Idle, Motion.Run] as const;
const AIR = [Motion.Jump, Motion.Fall] as const;

function steer({ context }: { context: Hero }): void {
  context.body.vx = context.inputX * RUN_SPEED;
  if (context.inputX !== 0) context.facing = context.inputX;
}

function justLeftGround({ from, time }: Visit<Motion, Types, Motion.Fall>): boolean {
  return GROUND.some((state) => state === from) && time <= COYOTE_TIME;
}

/** What the player's body is doing. */
export const motion = defineFSM<Motion, Types>({ name: 'motion', initial: Motion.Idle })
  .on([...GROUND, ...AIR, Motion.WallSlide, Motion.AirSlash], { update: steer })
  .on([Motion.Attack, Motion.Cast], { enter: ({ context }) => (context.body.vx = 0) })
  .on(Motion.Jump, { enter: ({ context }) => (context.body.vy = JUMP_SPEED) })
  .on(Motion.Dash, { enter: ({ context }) => (context.body.vx = context.facing * DASH.speed) })
  .on(Motion.AirSlash, { enter: ({ context }) => context.strikes++ })
  .on(Motion.Cast, { enter: ({ context }) => context.spells++ })
  .on(Motion.Hurt, {
    enter({ context, data }) {
      context.hp -= data.damage;
      context.body.vx = data.direction * 160;
      context.body.vy = 260;
    },
  })
  .on('*', {
    update({ context: { body }, state, dt }) {
      const slowest = state === Motion.WallSlide ? -SLIDE_SPEED : -Infinity;
      body.vy = state === Motion.Dash ? 0 : Math.max(body.vy - GRAVITY * dt, slowest);
      move(body, dt);
    },
  });

// A hit leaves the state, which ends the sequence: the blow never lands.
sequence(motion, Motion.Attack)
  .wait(0.15)
  .do(({ context }) => context.strikes++)
  .wait(0.2)
  .go(Motion.Idle);

rules(motion)
  .when(GROUND, ({ context }) => !context.body.grounded, Motion.Fall, { label: 'no floor' })
  .when(Motion.Idle, ({ context }) => context.inputX !== 0, Motion.Run, { label: 'steering' })
  .when(Motion.Run, ({ context }) => context.inputX === 0, Motion.Idle, { label: 'not steering' })
  .when(Motion.Jump, ({ context }) => context.body.vy <= 0, Motion.Fall, { label: 'apex' })
  .when([Motion.Fall, Motion.WallSlide], ({ context }) => context.body.grounded, Motion.Idle, {
    label: 'landed',
  })
  .when(Motion.Fall, ({ context }) => context.body.wall !== 0, Motion.WallSlide, {
    label: 'at a wall',
  })
  .when(Motion.WallSlide, ({ context }) => context.body.wall === 0, Motion.Fall, {
    label: 'off the wall',
  })
  .after(Motion.Dash, DASH.time, Motion.Fall)
  .after([Motion.AirSlash, Motion.Cast, Motion.Hurt], 0.3, Motion.Fall)
  .onEvent([...GROUND, Motion.WallSlide], 'jump', Motion.Jump)
  .onEvent(Motion.Fall, 'jump', Motion.Jump, { if: justLeftGround, label: 'coyote time' })
  .onEvent([...GROUND, ...AIR], 'dash', Motion.Dash)
  .onEvent(GROUND, 'slash', Motion.Attack)
  .onEvent(AIR, 'slash', Motion.AirSlash)
  .onEvent([...GROUND, ...AIR], 'spell', Motion.Cast)
  .onEvent('*', 'hit', Motion.Hurt);

buffer(motion, 'jump', JUMP_BUFFER);
cooldown(motion, Motion.Dash, DASH.cooldown);
