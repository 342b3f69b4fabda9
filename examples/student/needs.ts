import { clamp } from '../shared/geometry.js';
import { roll, type Dice } from '../shared/random.js';

export const STUDIES = ['lecture', 'read', 'homework'] as const;
export const PASTIMES = ['game', 'tv', 'basketball'] as const;
export const URGES = [...STUDIES, ...PASTIMES] as const;
export const NEEDS = ['hunger', 'energy', ...URGES] as const;
export const ACTIVITIES = ['eat', 'rest', ...URGES] as const;

export type Urge = (typeof URGES)[number];
export type Activity = (typeof ACTIVITIES)[number];

/** Eight values from 0 to 10. */
export type Student = Record<(typeof NEEDS)[number], number> & Dice;

/** The day begins with much left over from the last, so that there is soon something to do. */
export function makeStudent(seed: number): Student {
  return {
    seed,
    hunger: 10,
    energy: 0,
    lecture: 9,
    read: 8,
    homework: 5,
    game: 8,
    tv: 7,
    basketball: 4,
  };
}

function shift(student: Student, need: (typeof NEEDS)[number], amount: number): void {
  student[need] = clamp(student[need] + amount, 0, 10);
}

/** Hunger and the urges creep up, whatever the student does. */
export function live({ context, dt }: { context: Student; dt: number }): void {
  shift(context, 'hunger', roll(context, 0.3, 0.8) * dt);
  for (const urge of URGES) shift(context, urge, roll(context, 0, 0.5) * dt);
}

/** The update hook of an activity. Studying and playing cost energy. */
export function doing(activity: Activity): (visit: { context: Student; dt: number }) => void {
  return ({ context, dt }) => {
    const effort = roll(context, 4, 6) * dt;
    if (activity === 'rest') shift(context, 'energy', effort);
    else shift(context, activity === 'eat' ? 'hunger' : activity, -effort);
    if (activity !== 'rest' && activity !== 'eat') shift(context, 'energy', -1.2 * dt);
  };
}
