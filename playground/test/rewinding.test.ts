import { expect, test } from 'vitest';
import {
  active,
  tick,
  openPaused,
  page,
  picture,
  playUntil,
  step,
  timeline,
  traceText,
} from './support/browser';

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

const frameNow = async () => ({ picture: await picture(), active: await active() });

test('a rewind into the attack goes on from that very frame', async () => {
  await openPaused('player');
  await page.keyboard.press('a');
  await playUntil(30);

  await timeline().fill('15');
  await playUntil(60);

  expect(await traceText()).toMatch(/0\.35 s\s+alive › attack → idle/);
});

test('a rewind into the fade shows the Player dead, and half faded', async () => {
  await openPaused('player');
  for (let hit = 0; hit < 3; hit++) {
    await page.keyboard.press('h');
    await playUntil((await tick()) + 20, '1');
  }
  await playUntil((await tick()) + 70);
  const death = Math.round(60 * Number(/([\d.]+)( s)?\s+alive → dead/.exec(await traceText())[1]));

  await timeline().fill(String(death + 20));
  const lying = await frameNow();
  await timeline().fill(String(death + 50));
  const fading = await frameNow();

  expect(fading.active).toEqual(['dead']);
  expect(fading.picture).not.toBe(lying.picture);
});
