import { defineFSM } from 'enum-fsm';
import { nest, stateOf } from 'enum-fsm/nest';
import { rules, weighted } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { cooldown } from 'enum-fsm/timing';
import { distance, walkTo } from '../shared/geometry.js';
import { roll } from '../shared/random.js';
import { SLAM_RADIUS, charge, slam, spiral, summon, volley, type Types } from './attacks.js';
import { BOSS, makeBoss, type Lair } from './lair.js';

export type Phase = 'duel' | 'swarm' | 'frenzy' | 'dead';

const WALK_SPEED = 1.5;

/** The lair's own dice, so that a rollback draws the same attacks again. */
const dice = ({ context }: { context: Lair }): number => roll(context);

const whenNear = ({ context: { boss, hero } }: { context: Lair }): number =>
  distance(boss, hero) < SLAM_RADIUS ? 4 : 0;

const freeMinions = ({ context }: { context: Lair }): number =>
  context.minions.filter(({ active }) => !active).length;

function stalk({ context: { boss, hero }, dt }: { context: Lair; dt: number }): void {
  if (distance(boss, hero) > 2) walkTo(boss, hero, WALK_SPEED * dt);
}

/** An attack can be cut short at any step. */
function dropAttack({ context: { boss } }: { context: Lair }): void {
  boss.glow = 0;
  boss.wave = 0;
}

export const duel = defineFSM<'stalk' | 'slam' | 'volley', Types>({
  name: 'duel',
  initial: 'stalk',
})
  .on('stalk', { update: stalk })
  .on('*', { exit: dropAttack });

rules(duel).after('stalk', 1.2, weighted({ slam: whenNear, volley: 2 }, dice));
slam(sequence(duel, 'slam')).go('stalk');
volley(sequence(duel, 'volley'), 3).go('stalk');
cooldown(duel, 'slam', 3);

export const swarm = defineFSM<'stalk' | 'slam' | 'volley' | 'summon', Types>({
  name: 'swarm',
  initial: 'summon',
})
  .on('stalk', { update: stalk })
  .on('*', { exit: dropAttack });

rules(swarm).after('stalk', 1, weighted({ slam: whenNear, volley: 2, summon: freeMinions }, dice));
slam(sequence(swarm, 'slam')).go('stalk');
volley(sequence(swarm, 'volley'), 5).go('stalk');
summon(sequence(swarm, 'summon')).go('stalk');
cooldown(swarm, 'slam', 3);
cooldown(swarm, 'summon', 4);

export const frenzy = defineFSM<
  'roar' | 'stalk' | 'slam' | 'spiral' | 'charge' | 'staggered',
  Types
>({
  name: 'frenzy',
  initial: 'roar',
})
  .on('stalk', { update: stalk })
  .on('staggered', { enter: ({ context }) => (context.boss.strain = 0) })
  .on('*', { exit: dropAttack });

rules(frenzy)
  .after('stalk', 0.6, weighted({ slam: whenNear, spiral: 2, charge: 3 }, dice))
  .after('staggered', 2, 'stalk');
summon(sequence(frenzy, 'roar')).go('spiral');
slam(sequence(frenzy, 'slam')).go('stalk');
spiral(sequence(frenzy, 'spiral')).go('stalk');
charge(sequence(frenzy, 'charge')).go('stalk');
cooldown(frenzy, ['slam', 'spiral'], 4);
cooldown(frenzy, 'charge', 2);

/** Each phase is a child machine with attacks of its own. */
export const boss = defineFSM<Phase, Types>({ name: 'boss', initial: 'duel' }).on('duel', {
  enter: ({ context }) => (context.boss = makeBoss()),
});

nest(boss, 'duel', duel);
nest(boss, 'swarm', swarm);
nest(boss, 'frenzy', frenzy);

const healthDownTo =
  (share: number) =>
  ({ context }: { context: Lair }): boolean =>
    context.boss.hp <= BOSS.health * share;

rules(boss)
  .when('duel', healthDownTo(2 / 3), 'swarm', { label: 'two thirds left' })
  .when('swarm', healthDownTo(1 / 3), 'frenzy', { label: 'a third left' })
  .when('frenzy', healthDownTo(0), 'dead', { label: 'no health' })
  // From the swarm this passes over the roar with which the frenzy would begin.
  .onEvent(['swarm', 'frenzy'], 'stagger', stateOf(frenzy, 'staggered'));

sequence(boss, 'dead')
  .over(1, ({ context }, progress) => (context.boss.opacity = 1 - progress))
  .until(({ context }) => context.minions.every(({ active }) => !active))
  .wait(1)
  .go('duel');
