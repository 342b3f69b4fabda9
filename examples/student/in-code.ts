import { defineFSM, type Definition } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { PASTIMES, STUDIES, doing, live, type Student, type Urge } from './needs.js';

interface Types {
  context: Student;
}

const isFit = ({ hunger, energy }: Student): boolean => hunger < 1 && energy > 8;
const isSpent = ({ hunger, energy }: Student): boolean => hunger > 8 || energy < 1;
const highest = (student: Student, urges: readonly Urge[]): number =>
  Math.max(...urges.map((urge) => student[urge]));

const recovery = defineFSM<'rest' | 'eat' | 'done', Types>({ initial: 'done' })
  .on('rest', { update: doing('rest') })
  .on('eat', { update: doing('eat') });

rules(recovery)
  .when('rest', ({ context }) => context.energy > 8 && context.hunger > 8, 'eat')
  .when('rest', ({ context }) => context.energy > 8 && context.hunger < 8, 'done')
  .when('eat', ({ context }) => context.hunger < 1 && context.energy < 8, 'rest')
  .when('eat', ({ context }) => context.hunger < 1 && context.energy > 8, 'done')
  .when('done', ({ context }) => context.energy < 1, 'rest')
  .when('done', ({ context }) => context.hunger > 8, 'eat');

/** Studying and playing work alike: do what presses most, until nothing does. */
function defineGroup(urges: readonly Urge[]): Definition<Urge | 'done', Types> {
  const group = defineFSM<Urge | 'done', Types>({ initial: 'done' });
  const table = rules(group);
  for (const urge of urges) {
    const siblings = urges.filter((other) => other !== urge);
    group.on(urge, { update: doing(urge) });
    for (const next of siblings)
      table.when(urge, ({ context }) => context[urge] < 1 && context[next] > 8, next);
    table.when(urge, ({ context }) => context[urge] < 1 && highest(context, siblings) < 8, 'done');
    table.when('done', ({ context }) => context[urge] > 8, urge);
  }
  return group;
}

export const student = defineFSM<'recover' | 'study' | 'play', Types>({
  name: 'student',
  initial: 'recover',
}).on('*', { update: live });

nest(student, 'recover', recovery, {
  entry: ({ context }) => (context.energy < 1 ? 'rest' : context.hunger > 8 ? 'eat' : undefined),
  final: ['done'],
});
for (const [state, urges] of [
  ['study', STUDIES],
  ['play', PASTIMES],
] as const) {
  nest(student, state, defineGroup(urges), {
    entry: ({ context }) => urges.find((urge) => context[urge] > 8),
    final: ['done'],
  });
}

const wants = (now: Student, urges: readonly Urge[]): boolean =>
  isFit(now) && highest(now, urges) > 8;

rules(student)
  .when('recover', ({ context }) => wants(context, STUDIES), 'study', { label: 'fit and curious' })
  .when('recover', ({ context }) => wants(context, PASTIMES), 'play', { label: 'fit and restless' })
  .when(['study', 'play'], ({ context }) => isSpent(context), 'recover', { label: 'spent' })
  .when('study', ({ context }) => highest(context, STUDIES) < 1 && wants(context, PASTIMES), 'play')
  .when(
    'play',
    ({ context }) => highest(context, PASTIMES) < 1 && wants(context, STUDIES),
    'study',
  );
