import { boss as phases, duel, frenzy, swarm } from '../../../examples/boss/boss';
import source from '../../../examples/boss/boss.ts?raw';
import { SLAM_RADIUS } from '../../../examples/boss/attacks';
import { STRAIN_LIMIT, createBoss } from '../../../examples/boss/fight';
import { BOSS, FLOOR, HERO, MINION, type Lair } from '../../../examples/boss/lair';
import { minion } from '../../../examples/boss/minion';
import { draw } from './draw';
import { excerpt } from './excerpt';
import { SEED } from './figures';
import { Keypad } from './keypad';
import type { Pen } from './pen';
import type { Scenario } from './types';

function paintAttack({ context, state }: { context: Lair; state: string }, pen: Pen): void {
  const { boss } = context;
  if (state === 'slam')
    pen.ring(boss, boss.wave || SLAM_RADIUS, pen.ink(boss.wave ? 'warn' : 'line'));
  pen.text(state, boss, { drop: 26, size: 12 });
}

draw
  .on(phases, '*', ({ context: { boss } }, pen) => {
    pen.faded(boss.opacity, () => {
      pen.disc(boss, BOSS.radius * (1 + 0.35 * boss.glow), pen.ink('warn'));
      pen.disc(boss, BOSS.radius, pen.ink('danger'));
      pen.dart(boss, 0.6, pen.ink('panel'));
    });
  })
  .on(duel, '*', paintAttack)
  .on(swarm, '*', paintAttack)
  .on(frenzy, '*', paintAttack)
  .on(minion, '*', ({ context: { self }, state }, pen) => {
    pen.faded(self.opacity, () => {
      pen.dart(self, 1.5 * MINION.radius, pen.ink(state === 'lunge' ? 'warn' : 'danger'));
    });
  });

function paintHero({ hero }: Lair, pen: Pen): void {
  if (hero.recovery > HERO.swingTime - 0.12) pen.ring(hero, HERO.reach, pen.ink('accent'));
  pen.faded(hero.shield > 0 ? 0.5 : 1, () => {
    pen.disc(hero, HERO.radius, pen.ink('accent'));
  });
  pen.health(hero, hero.hp / HERO.health);
}

export const boss: Scenario = {
  title: 'Boss',
  hint: 'The hero plays itself until you press a key.',
  size: FLOOR,
  diagrams: ['boss', 'minion'],
  keys: [
    { key: 'ArrowLeft', cap: '←', does: '' },
    { key: 'ArrowRight', cap: '→', does: '' },
    { key: 'ArrowUp', cap: '↑', does: '' },
    { key: 'ArrowDown', cap: '↓', does: 'move' },
    { key: 'a', cap: 'A', does: 'swing' },
  ],
  code: excerpt('boss/boss.ts', source, /^(rules|slam\(sequence)\(duel/),
  create() {
    const fight = createBoss(SEED);
    const { world, actors } = fight;
    const keypad = new Keypad();
    const step = (dt: number): void => {
      if (world.controls || keypad.hasPresses)
        world.controls = {
          x: keypad.axis('ArrowLeft', 'ArrowRight'),
          y: keypad.axis('ArrowUp', 'ArrowDown'),
          swing: keypad.isDown('a'),
        };
      keypad.forgetPresses();
      fight.step(dt);
    };
    return {
      simulation: { ...fight, step },
      keypad,
      positions: () => [world.boss, ...world.minions],
      gauges: () => [
        { name: 'health', value: world.boss.hp, max: BOSS.health, text: `${world.boss.hp}` },
        {
          name: 'strain',
          value: world.boss.strain,
          max: STRAIN_LIMIT,
          text: `${world.boss.strain}`,
        },
      ],
      paint(pen) {
        for (const { machine } of actors) draw(machine, pen);
        for (const shot of world.shots) pen.disc(shot, 0.18, pen.ink('warn'));
        paintHero(world, pen);
      },
    };
  },
};
