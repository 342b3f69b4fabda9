import { send } from 'enum-fsm/rules';
import { FULL_HEALTH, type Hero } from '../../../examples/player/hero';
import { Motion, motion } from '../../../examples/player/motion';
import source from '../../../examples/player/motion.ts?raw';
import { LEVEL, SOLIDS, type Box } from '../../../examples/player/physics';
import {
  Form,
  Life,
  SPIKES,
  createPlayer,
  form,
  player as life,
} from '../../../examples/player/player';
import type { Point } from '../../../examples/shared/geometry';
import { draw } from './draw';
import { excerpt } from './excerpt';
import { Keypad } from './keypad';
import type { Ink, Pen } from './pen';
import type { Scenario } from './types';

const EVENTS = { ArrowUp: 'jump', ArrowDown: 'dash', a: 'use', s: 'transform' } as const;

// The level's y points up, and the canvas's down.
function paintBox(pen: Pen, { x, y, width, height }: Box, ink: Ink): void {
  pen.box({ x, y: LEVEL.height - y - height }, width, height, pen.ink(ink));
}

function chestOf({ body }: Hero, ahead = 0): Point {
  return { x: body.x + body.width / 2 + ahead, y: LEVEL.height - body.y - body.height / 2 };
}

function paintHero(pen: Pen, hero: Hero, ink: Ink, state: string): void {
  const { x, y } = chestOf(hero, hero.facing * 6);
  paintBox(pen, hero.body, ink);
  pen.disc({ x, y: y - 10 }, 3.5, pen.ink('panel'));
  pen.text(state, chestOf(hero), { drop: -24, size: 12 });
}

draw
  .on(motion, '*', ({ context, state }, pen) => {
    paintHero(pen, context, state === Motion.Hurt ? 'danger' : 'accent', state);
  })
  .on(motion, [Motion.Attack, Motion.AirSlash], ({ context }, pen) => {
    const heading = context.facing > 0 ? 0 : Math.PI;
    pen.cone({ ...chestOf(context), heading }, 50, 0.5, pen.ink('warn'));
  })
  .on(motion, Motion.Cast, ({ context }, pen) => {
    pen.disc(chestOf(context, context.facing * 44), 13, pen.ink('warn'));
  })
  .on(form, Form.Mage, ({ context }, pen) => {
    const { x, y } = chestOf(context);
    pen.dart({ x, y: y - context.body.height / 2 - 8, heading: -Math.PI / 2 }, 18, pen.ink('good'));
  })
  .on(life, Life.Dead, ({ context, state }, pen) => {
    pen.faded(context.opacity, () => {
      paintHero(pen, context, 'danger', state);
    });
  });

function paintLevel(pen: Pen): void {
  for (const solid of SOLIDS) paintBox(pen, solid, 'line');
  for (let x = SPIKES.x + 7; x < SPIKES.x + SPIKES.width; x += 15)
    pen.dart({ x, y: LEVEL.height - SPIKES.y - 7, heading: -Math.PI / 2 }, 11, pen.ink('danger'));
}

export const player: Scenario = {
  title: 'Player',
  hint: 'Play with the keys, and watch the diagram.',
  size: LEVEL,
  keys: [
    { key: 'ArrowLeft', cap: '←', does: 'left' },
    { key: 'ArrowRight', cap: '→', does: 'right' },
    { key: 'ArrowUp', cap: '↑', does: 'jump' },
    { key: 'ArrowDown', cap: '↓', does: 'dash' },
    { key: 'a', cap: 'A', does: 'attack' },
    { key: 's', cap: 'S', does: 'switch form' },
    { key: 'h', cap: 'H', does: 'take a hit' },
  ],
  code: excerpt(
    'player/motion.ts',
    source,
    /^rules\(motion\)|\.when\(Motion\.Idle|\.after\(Motion\.Dash|\.onEvent\(\[.*Motion\.Jump\)/,
  ),
  create() {
    const game = createPlayer();
    const { world, machine } = game;
    const keypad = new Keypad();
    const step = (dt: number): void => {
      world.inputX = keypad.axis('ArrowLeft', 'ArrowRight');
      for (const [key, event] of Object.entries(EVENTS))
        if (keypad.wasPressed(key)) send(machine, event);
      if (keypad.wasPressed('h')) send(machine, 'hit', { damage: 1, direction: -world.facing });
      keypad.forgetPresses();
      game.step(dt);
    };
    return {
      simulation: { ...game, step },
      paint(pen) {
        paintLevel(pen);
        draw(machine, pen);
      },
      gauges: () => [{ name: 'health', value: world.hp, max: FULL_HEALTH, text: `${world.hp}` }],
      keypad,
    };
  },
};
