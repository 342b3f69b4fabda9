import { expect, test } from 'vitest';
import {
  active,
  button,
  centreOf,
  field,
  laidOut,
  link,
  open,
  page,
  placeOf,
  state,
  storedText,
  timeline,
  useDevice,
} from './support/browser';

async function swipe(from, to) {
  const screen = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) =>
    screen.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', [from]);
  for (const share of [0.25, 0.5, 0.75, 1])
    await touch('touchMove', [
      { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share },
    ]);
  await touch('touchEnd', []);
}

test('a chart is opened, edited, laid out and rewound by touch', async () => {
  await useDevice({ viewport: { width: 1180, height: 820 }, hasTouch: true, isMobile: true });
  await open('own');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button('Open…').tap()]);
  const buffer = Buffer.from('[off]\nafter 0.2 > on\n[on]\n');
  await chooser.setFiles({ name: 'lamp.txt', mimeType: 'text/plain', buffer });
  await expect.poll(active).toEqual(['on']);
  await button('Pause').tap();

  await state('on').tap();
  await field('Name').tap();
  await page.keyboard.press('End');
  await page.keyboard.type('ce');
  await swipe(await centreOf(state('on').locator('.port')), await centreOf(state('off')));
  await link('on next').waitFor();
  expect(JSON.parse(await storedText('chart')).states.once.rules).toEqual([
    { event: 'next', to: 'off' },
  ]);

  await laidOut();
  const before = await placeOf('off');
  const grip = await centreOf(state('off'));
  await swipe(grip, { x: grip.x - 80, y: grip.y - 40 });
  await expect.poll(() => placeOf('off')).not.toBe(before);
  await expect.poll(() => button('Tidy').isEnabled()).toBe(true);

  const { x, y, width, height } = await timeline().boundingBox();
  await swipe({ x: x + width - 8, y: y + height / 2 }, { x, y: y + height / 2 });
  await expect.poll(active).toEqual(['off']);
});
