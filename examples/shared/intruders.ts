import { walkTo, type Point, type Pose } from './geometry.js';
import { roll, type Dice } from './random.js';

/** The size of the yard that guards and tanks watch over. */
export const YARD = { width: 24, height: 16 } as const;

const HEALTH = 100;
const SPEED = 1.6;

/** Someone for a guard or tank to catch. It roams, and comes back a while after it has died. */
export interface Intruder extends Pose {
  hp: number;
  goal: Point;
  returnsIn: number;
}

function anywhere(dice: Dice): Point {
  return { x: roll(dice, 1, YARD.width - 1), y: roll(dice, 1, YARD.height - 1) };
}

export function makeIntruder(dice: Dice): Intruder {
  const x = roll(dice) < 0.5 ? 0 : YARD.width;
  return {
    x,
    y: roll(dice, 0, YARD.height),
    heading: 0,
    hp: HEALTH,
    goal: anywhere(dice),
    returnsIn: roll(dice, 6, 12),
  };
}

/** A guard or tank. */
export interface Watcher {
  /** The index of the intruder that it last saw. */
  target: number;
}

/** Makes the first living intruder in sight the target, and says whether there is one. */
export function lookOut(
  watcher: Watcher,
  intruders: readonly Intruder[],
  isInSight: (intruder: Intruder) => boolean,
): boolean {
  const seen = intruders.findIndex((it) => it.hp > 0 && isInSight(it));
  if (seen >= 0) watcher.target = seen;
  return seen >= 0;
}

export function livingTarget(
  watcher: Watcher,
  intruders: readonly Intruder[],
): Intruder | undefined {
  const target = intruders[watcher.target];
  return target && target.hp > 0 ? target : undefined;
}

export function roam(intruder: Intruder, dice: Dice, dt: number): void {
  if (intruder.hp > 0) {
    if (walkTo(intruder, intruder.goal, SPEED * dt)) intruder.goal = anywhere(dice);
    return;
  }
  intruder.returnsIn -= dt;
  if (intruder.returnsIn <= 0) Object.assign(intruder, makeIntruder(dice));
}
