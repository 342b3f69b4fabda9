import { defineFSM, type Visit } from 'enum-fsm';
import { rules } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { buffer, cooldown } from 'enum-fsm/timing';
import type { Events, Hero, Hit } from './hero.js';
import { move } from './physics.js';

export type Motion =
  'idle' | 'run' | 'jump' | 'fall' | 'wallSlide' | 'dash' | 'attack' | 'airSlash' | 'cast' | 'hurt';

interface Types {
  context: Hero;
  data: { hurt: Hit };
  events: Events;
}

export const DASH = { speed: 700, time: 0.2, cooldown: 0.5 } as const;
const RUN_SPEED = 240;
const JUMP_SPEED = 620;
const SLIDE_SPEED = 70;
const GRAVITY = 1800;
const COYOTE_TIME = 0.1;
const JUMP_BUFFER = 0.12;

const GROUND = ['idle', 'run'] as const;
const AIR = ['jump', 'fall'] as const;

function steer({ context }: { context: Hero }): void {
  context.body.vx = context.inputX * RUN_SPEED;
  if (context.inputX !== 0) context.facing = context.inputX;
}

function justLeftGround({ from, time }: Visit<Motion, Types, 'fall'>): boolean {
  return GROUND.some((state) => state === from) && time <= COYOTE_TIME;
}

/** What the player's body is doing. */
export const motion = defineFSM<Motion, Types>({ name: 'motion', initial: 'idle' })
  .on([...GROUND, ...AIR, 'wallSlide', 'airSlash'], { update: steer })
  .on(['attack', 'cast'], { enter: ({ context }) => (context.body.vx = 0) })
  .on('jump', { enter: ({ context }) => (context.body.vy = JUMP_SPEED) })
  .on('dash', { enter: ({ context }) => (context.body.vx = context.facing * DASH.speed) })
  .on('airSlash', { enter: ({ context }) => context.strikes++ })
  .on('cast', { enter: ({ context }) => context.spells++ })
  .on('hurt', {
    enter({ context, data }) {
      context.hp -= data.damage;
      context.body.vx = data.direction * 160;
      context.body.vy = 260;
    },
  })
  .on('*', {
    update({ context: { body }, state, dt }) {
      const slowest = state === 'wallSlide' ? -SLIDE_SPEED : -Infinity;
      body.vy = state === 'dash' ? 0 : Math.max(body.vy - GRAVITY * dt, slowest);
      move(body, dt);
    },
  });

// A hit leaves the state, which ends the sequence: the blow never lands.
sequence(motion, 'attack')
  .wait(0.15)
  .do(({ context }) => context.strikes++)
  .wait(0.2)
  .go('idle');

rules(motion)
  .when(GROUND, ({ context }) => !context.body.grounded, 'fall', { label: 'no floor' })
  .when('idle', ({ context }) => context.inputX !== 0, 'run', { label: 'steering' })
  .when('run', ({ context }) => context.inputX === 0, 'idle', { label: 'not steering' })
  .when('jump', ({ context }) => context.body.vy <= 0, 'fall', { label: 'apex' })
  .when(['fall', 'wallSlide'], ({ context }) => context.body.grounded, 'idle', { label: 'landed' })
  .when('fall', ({ context }) => context.body.wall !== 0, 'wallSlide', { label: 'at a wall' })
  .when('wallSlide', ({ context }) => context.body.wall === 0, 'fall', { label: 'off the wall' })
  .after('dash', DASH.time, 'fall')
  .after(['airSlash', 'cast', 'hurt'], 0.3, 'fall')
  .onEvent([...GROUND, 'wallSlide'], 'jump', 'jump')
  .onEvent('fall', 'jump', 'jump', { if: justLeftGround, label: 'coyote time' })
  .onEvent([...GROUND, ...AIR], 'dash', 'dash')
  .onEvent(GROUND, 'slash', 'attack')
  .onEvent(AIR, 'slash', 'airSlash')
  .onEvent([...GROUND, ...AIR], 'spell', 'cast')
  .onEvent('*', 'hit', 'hurt');

buffer(motion, 'jump', JUMP_BUFFER);
cooldown(motion, 'dash', DASH.cooldown);
