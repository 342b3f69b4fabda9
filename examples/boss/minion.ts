import { defineFSM } from 'enum-fsm';
import { rules } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { cooldown } from 'enum-fsm/timing';
import { advance, distance, walkTo } from '../shared/geometry.js';
import { HERO, MINION, hurt, keepInside, type Lair, type Minion } from './lair.js';

const SPEED = 2.2;
const LUNGE = { range: 3, speed: 9, time: 0.3, cooldown: 8 } as const;

interface Context {
  lair: Lair;
  self: Minion;
}

interface Types {
  context: Context;
  // eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- It has no payload.
  events: { hit: void };
}

/** Looks its minion up each time, so that a rollback may replace the lair's parts. */
export function contextFor(lair: Lair, slot: number): Context {
  return {
    lair,
    get self(): Minion {
      const self = lair.minions[slot];
      if (!self) throw new RangeError(`The pool has no slot ${String(slot)}. Raise MINION.pool.`);
      return self;
    },
  };
}

const toHero = ({ lair, self }: Context): number => distance(self, lair.hero);

export const minion = defineFSM<'rise' | 'chase' | 'lunge' | 'crumble', Types>({
  name: 'minion',
  initial: 'rise',
}).on('chase', {
  update({ context, dt }) {
    if (toHero(context) > 1) walkTo(context.self, context.lair.hero, SPEED * dt);
  },
});

sequence(minion, 'rise')
  .over(0.6, ({ context }, progress) => (context.self.opacity = progress))
  .go('chase');

sequence(minion, 'lunge')
  .wait(0.25)
  .over(LUNGE.time, ({ context, dt }) => {
    advance(context.self, LUNGE.speed * dt);
    keepInside(context.self, MINION.radius);
    if (toHero(context) < MINION.radius + HERO.radius) hurt(context.lair.hero, 1);
  })
  .go('chase');

sequence(minion, 'crumble')
  .over(0.4, ({ context }, progress) => (context.self.opacity = 1 - progress))
  .do(({ context }) => (context.self.active = false));

rules(minion)
  .when('chase', ({ context }) => context.lair.boss.hp <= 0, 'crumble', { label: 'boss dead' })
  .when('chase', ({ context }) => toHero(context) < LUNGE.range, 'lunge', { label: 'in range' })
  .onEvent(['chase', 'lunge'], 'hit', 'crumble');

// Longer than most minions live. Without `reset`, the next one in the slot would inherit it.
cooldown(minion, 'lunge', LUNGE.cooldown);
