import { activePaths } from 'enum-fsm/nest';
import { send } from 'enum-fsm/rules';
import { FULL_HEALTH } from '../../../examples/player/hero';
import source from '../../../examples/player/motion.ts?raw';
import { LEVEL, SOLIDS, type Box } from '../../../examples/player/physics';
import { SPIKES, createPlayer, type PlayerSimulation } from '../../../examples/player/player';
import { excerpt } from './excerpt';
import type { Pen } from './pen';
import type { Scenario } from './types';

const EVENTS = { ArrowUp: 'jump', ArrowDown: 'dash', a: 'use', s: 'transform' } as const;

function paint(pen: Pen, { world, machine }: PlayerSimulation): void {
  // The level's y points up, and the canvas's down.
  const box = ({ x, y, width, height }: Box, color: string): void => {
    pen.box({ x, y: LEVEL.height - y - height }, width, height, color);
  };
  for (const solid of SOLIDS) box(solid, pen.ink('line'));
  for (let x = SPIKES.x + 7; x < SPIKES.x + SPIKES.width; x += 15)
    pen.dart({ x, y: LEVEL.height - SPIKES.y - 7, heading: -Math.PI / 2 }, 11, pen.ink('danger'));

  const { body, facing, opacity } = world;
  const states: unknown[] = activePaths(machine).flat();
  const is = (...names: string[]): boolean => names.some((name) => states.includes(name));
  const chest = { x: body.x + body.width / 2, y: LEVEL.height - body.y - body.height / 2 };
  pen.faded(opacity, () => {
    box(body, pen.ink(is('hurt', 'dead') ? 'danger' : is('mage') ? 'good' : 'accent'));
    pen.disc({ x: chest.x + facing * 6, y: chest.y - 10 }, 3.5, pen.ink('panel'));
    if (is('attack', 'airSlash'))
      pen.cone({ ...chest, heading: facing > 0 ? 0 : Math.PI }, 50, 0.5, pen.ink('warn'));
    if (is('cast')) pen.disc({ x: chest.x + facing * 44, y: chest.y }, 13, pen.ink('warn'));
    pen.text(String(states[1] ?? states[0]), chest, { drop: -24, size: 12 });
  });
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
    /^rules\(motion\)|\.when\('idle'|\.after\('dash'|\.onEvent\(\[.*'jump'\)/,
  ),
  create() {
    const game = createPlayer();
    const { world, machine } = game;
    const held = new Set<string>();
    // Presses wait for the next step, so that a paused scene stands still and no tap is missed.
    const pressed = new Set<string>();
    const isDown = (key: string): number => Number(held.has(key) || pressed.has(key));
    const step = (dt: number): void => {
      world.inputX = isDown('ArrowRight') - isDown('ArrowLeft');
      for (const [key, event] of Object.entries(EVENTS)) if (pressed.has(key)) send(machine, event);
      if (pressed.has('h')) send(machine, 'hit', { damage: 1, direction: -world.facing });
      pressed.clear();
      game.step(dt);
    };
    return {
      simulation: { ...game, step },
      paint(pen) {
        paint(pen, game);
      },
      gauges: () => [{ name: 'health', value: world.hp, max: FULL_HEALTH, text: `${world.hp}` }],
      forgetPresses() {
        pressed.clear();
      },
      setKey(key, down) {
        if (down) pressed.add(key);
        if (down) held.add(key);
        else held.delete(key);
      },
    };
  },
};
