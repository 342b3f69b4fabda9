import { expect, test } from 'vitest';
import {
  active,
  button,
  chart,
  dragEdge,
  enter,
  field,
  laidOut,
  link,
  openChart,
  page,
  select,
  textOf,
} from './support/browser';
import { seesaw } from './support/charts';

test('a jump is drawn by a drag, is taken, and follows a rename of its target', async () => {
  await openChart({ calm: {}, angry: { children: [seesaw('roar', 'dazed', 'tip')] } });

  await dragEdge('calm', 'dazed');
  await button('next').click();
  await laidOut();
  expect(await active()).toEqual(['angry', 'dazed']);
  expect(await link('on next').getAttribute('data-taken')).toBe('true');

  await select('dazed');
  await enter('Name', 'stunned');
  expect((await chart()).states.calm.rules).toEqual([{ event: 'next', to: 'angry/stunned' }]);
});

test('a jump out of a sub-machine is explained, and goes with its target', async () => {
  const child = { initial: 'up', states: { up: { rules: [{ when: 'Hit', to: '/dead' }] } } };
  await openChart({ alive: { children: [child] }, dead: {} });

  await select('dead');
  expect(await textOf('note')).toContain('Hit fails');
  expect(await textOf('note')).not.toContain('No rule leads');
  await page.keyboard.press('Delete');

  expect((await chart()).states.alive.children[0].states).toEqual({ up: {} });
});

test('deep history is set in the form, shown on the frame, and obeyed', async () => {
  const inner = { initial: 'game', states: { game: { children: [seesaw('up', 'down', 'tip')] } } };
  await openChart({
    on: { children: [inner], rules: [{ event: 'flip', to: 'off' }] },
    off: { rules: [{ event: 'flip', to: 'on' }] },
  });

  await page.locator('.frame span').first().click();
  await field('and so do the machines inside it').click();
  for (const event of ['tip', 'flip', 'flip']) await button(event).click();

  await page.getByText('sub-machine · deep history').waitFor();
  expect(await active()).toEqual(['on', 'game', 'down']);
});
