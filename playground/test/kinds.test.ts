// A rule keeps its parts through changes of its kind.
import { expect, test } from 'vitest';
import { button, chart, enter, field, openChart, selectRule } from './support/browser';

const rule = async (index = 0) => (await chart()).states.a.rules[index];

async function openRule(words: string, ...rules: object[]) {
  await openChart({ a: { rules }, b: {}, c: {} });
  await selectRule(words);
}

async function become(kind: string, label?: string, text?: string) {
  await button(kind).click();
  if (label) await enter(label, text);
}

test('Only if and "may re-enter" outlast two other kinds', async () => {
  const timer = { after: 2, if: 'Ready', to: 'b', reenter: true };
  await openRule('after 2 s (Ready)', timer);

  await become('When');
  await become('Switch');
  await become('After');

  expect(await rule()).toEqual(timer);
});

test.each([
  { when: 'Ready', to: 'b', else: 'c' },
  { when: 'Ready', to: 'Remain', else: 'c' },
])('Else outlasts two other kinds, in a rule to $to', async (written) => {
  await openRule('not Ready', written);

  await become('After', 'Seconds', '2');
  await become('On event', 'Event', 'go');
  await become('When');

  expect(await rule()).toEqual(written);
});

test('cases outlast two other kinds, and take over a new target', async () => {
  await openRule('Dial is x', { switch: 'Dial', cases: { x: 'b', y: 'c' } });

  await become('When', 'Condition', 'Ready');
  await become('After', 'Seconds', '2');
  await field('Go to').selectOption('a');
  await become('Switch');

  expect(await rule()).toEqual({ switch: 'Dial', cases: { x: 'a', y: 'c' } });
});

test('Else outlasts edits on the way back, and goes to no other rule', async () => {
  await openRule('Ready', { when: 'Ready', to: 'b', else: 'c' }, { after: 1, if: 'Hot', to: 'b' });

  await become('On event', 'Event', 'go');
  await enter('Only if', 'Set');
  await field('Priority').selectOption('2');
  await become('When');
  await selectRule('after 1 s (Hot)');
  await become('When');

  expect(await rule(1)).toEqual({ when: 'Set', to: 'b', else: 'c' });
  expect(await rule(0)).toEqual({ when: 'Hot', to: 'b' });
});
