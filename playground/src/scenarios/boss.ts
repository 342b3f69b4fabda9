import type { Machine } from 'enum-fsm';
import { describe } from 'enum-fsm/inspect';
import { cooldownLeft } from 'enum-fsm/timing';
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
import type { Gauge, Scenario } from './types';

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

function bossGauges({ boss: { hp, strain } }: Lair): Gauge[] {
  return [
    { name: 'health', value: hp, max: BOSS.health, text: `${hp}` },
    { name: 'strain', value: strain, max: STRAIN_LIMIT, text: `${strain}` },
  ];
}

function minionGauges(machine: Machine): Gauge[] {
  const max = describe(machine).states.find(({ state }) => state === 'lunge')?.cooldown ?? 0;
  const value = cooldownLeft(machine, 'lunge');
  return [{ name: 'lunge cooldown', value, max, text: `${value.toFixed(1)} s` }];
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
      positions: () => [world.boss, ...world.minions.map((it) => (it.active ? it : undefined))],
      absence(index) {
        const actor = actors[index];
        if (!actor || world.minions[index - 1]?.active !== false) return undefined;
        return actor.machine.running
          ? 'This minion has crumbled. Nothing happens to it until it is summoned again.'
          : 'This minion has not been summoned yet.';
      },
      gauges(followed) {
        const machine = actors[followed]?.machine;
        return followed > 0 && machine ? minionGauges(machine) : bossGauges(world);
      },
      paint(pen, followed) {
        for (const { machine } of actors) draw(machine, pen);
        const marked = world.minions[followed - 1];
        if (marked?.active) {
          pen.ring(marked, 0.8, pen.ink('text'));
          pen.text(actors[followed]?.name ?? '', marked, { drop: 19 });
        }
        for (const shot of world.shots) pen.disc(shot, 0.18, pen.ink('warn'));
        paintHero(world, pen);
      },
    };
  },
};
