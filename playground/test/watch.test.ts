import { expect, test } from 'vitest';
import {
  active,
  button,
  link,
  open,
  openPaused,
  page,
  picture,
  playUntil,
  select,
  tick,
  timeline,
  textOf,
  traceText,
} from './support/browser';

const meters = () =>
  page
    .getByRole('meter')
    .evaluateAll((all) =>
      Object.fromEntries(all.map((it) => [it.ariaLabel, Number(it.ariaValueNow)])),
    );

test('opens on the Player, and the diagram follows the keys', async () => {
  await open();
  expect(await page.getByRole('list', { name: 'Keys' }).innerText()).toContain('jump');
  expect(await active()).toEqual(['alive', 'idle', 'warrior']);
  await page.keyboard.down('ArrowLeft');
  await expect.poll(active).toContain('run');
  await page.keyboard.up('ArrowLeft');
  await page.keyboard.press('s');
  await expect.poll(active).toEqual(['alive', 'idle', 'mage']);
  await page.keyboard.press('ArrowUp');
  await expect.poll(traceText).toContain('alive › jump → fall');
});

test('a step takes one frame, and flashes the edge taken', async () => {
  await openPaused('player');
  await page.keyboard.press('ArrowUp');
  expect(await active()).toContain('idle');
  await button('Step').click();
  await expect.poll(tick).toBe(1);
  expect(await active()).toContain('jump');
  expect(await link('on jump').getAttribute('data-taken')).toBe('true');
  expect(await page.locator('[data-taken="true"]').count()).toBe(1);
});

test('a sequence keeps its timing at a high speed', async () => {
  await openPaused('player');
  await page.keyboard.press('a');
  await playUntil(60);
  expect(await traceText()).toMatch(/0\.35 s\s+alive › attack → idle/);
});

test('explains a state that is clicked, at any depth', async () => {
  await openPaused('player');
  await select('run');
  expect(await textOf('note')).toContain('it needs "steering".\nidle → run: steering');
  await openPaused('student');
  await button('Fit').click();
  await select('eat');
  expect(await textOf('note')).toContain('rest → eat: energy > 8 && hunger > 8');
  await select('tv');
  expect(await textOf('note')).toContain('"tv" is inside "play"');
});

test('a click on a tank follows it, with its own chart', async () => {
  await openPaused('tanks');
  const { width, height } = await page.locator('canvas').boundingBox();
  await page.locator('canvas').click({ position: { x: (14 / 24) * width, y: (3 / 16) * height } });
  expect(await button('scanner').getAttribute('aria-pressed')).toBe('true');
  await link('after 4 s').waitFor();
});

test("shows the Drone's scores", async () => {
  await open('drone');
  await expect.poll(meters).toMatchObject({ wander: 0.2, hunt: expect.any(Number) });
});

test('a rewind brings back the values, the states and the trace', async () => {
  await openPaused('student');
  const start = { meters: await meters(), active: await active(), trace: await traceText() };
  expect(Object.keys(start.meters)).toHaveLength(8);
  await playUntil(300);
  expect(await traceText()).toContain('rest → eat');
  await timeline().press('Home');
  expect({ meters: await meters(), active: await active(), trace: await traceText() }).toEqual(
    start,
  );
});

test.each(['guards', 'tanks', 'drone', 'boss'])(
  '%s: playing on from a rewind gives the same run',
  async (scenario) => {
    await openPaused(scenario);
    await playUntil(240);
    await timeline().fill('240');
    const first = [await picture(), await traceText()];
    await timeline().fill('100');
    expect(await picture()).not.toBe(first[0]);
    await playUntil(240);
    await timeline().fill('240');
    expect([await picture(), await traceText()]).toEqual(first);
  },
);

test("the Boss's diagram shows its jump, and a minion has a diagram of its own", async () => {
  await openPaused('boss');
  expect(await page.locator('[data-kind=jump]').innerText()).toBe('frenzy › staggered');

  await button('minion 2').click();

  await link('in range').waitFor();
});
