import { expect, test } from 'vitest';
import { openPaused, page, picture, playUntil, step, timeline, traceText } from './support/browser';

test('after a rewind, Step walks the recording', async () => {
  await openPaused('player');
  await step(2);
  await page.keyboard.press('ArrowUp');
  await step(2);
  const end = { picture: await picture(), trace: await traceText() };

  await timeline().press('Home');
  await step();
  expect(await timeline().getAttribute('max')).toBe('4');
  await step(3);

  expect({ picture: await picture(), trace: await traceText() }).toEqual(end);
});

test('keys pressed in a pause do not fire in the past', async () => {
  await openPaused('player');
  await step(3);
  await page.keyboard.press('ArrowUp');

  await timeline().press('Home');
  await step();
  await playUntil(10);

  expect(await traceText()).not.toContain('jump');
});
