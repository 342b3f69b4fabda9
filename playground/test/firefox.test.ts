import { fileURLToPath } from 'node:url';
import { launch } from 'puppeteer-core';
import { expect, inject, onTestFinished, test } from 'vitest';
import { findProgram } from './support/programs';

const TABLE = fileURLToPath(new URL('../../examples/guards/guard.txt', import.meta.url));

test('a table is opened, edited, laid out and rewound in Firefox', async () => {
  const executablePath = findProgram('firefox-esr', 'firefox');
  const browser = await launch({ browser: 'firefox', executablePath, timeout: 0 });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  const click = (selector) => page.locator(selector).click();
  const active = () =>
    page.$$eval('[aria-current=true]', (all) => all.map((it) => it.dataset.state));
  const tick = () => page.$eval('[aria-label=Time]', (slider) => Number(slider.value));
  const centreOf = async (selector) => {
    await page.waitForSelector('.diagram[aria-busy=false]');
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const { x, y, width, height } = await (await page.$(selector)).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const drag = async (from, to) => {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 4 });
    await page.mouse.up();
  };
  const stored = () =>
    page.evaluate(() => JSON.parse(localStorage.getItem('enum-fsm-playground/chart')));
  const placeOfDead = () =>
    page.$eval('[data-state=Dead]', (it) => it.parentElement.style.transform);
  await page.setViewport({ width: 1280, height: 720 });
  await page.goto(`${inject('address')}#own`);

  await (await page.waitForSelector('input[type=file]')).uploadFile(TABLE);
  await expect.poll(active).toEqual(['Idle']);
  await expect.poll(tick).toBeGreaterThan(2);
  await click('[role=switch][aria-label=SawTarget]');
  await expect.poll(active).toEqual(['Pursuit']);

  await click('button::-p-text(Fit)');
  await drag(await centreOf('[data-state=Dead] .port'), await centreOf('[data-state=Idle]'));
  await page.waitForSelector('[data-link="on next"]');
  expect(JSON.parse((await stored()).text).states.Dead.rules).toEqual([
    { event: 'next', to: 'Idle' },
  ]);

  const grip = await centreOf('[data-state=Dead]');
  const before = await placeOfDead();
  await drag(grip, { x: grip.x + 40, y: grip.y + 20 });
  await expect.poll(placeOfDead).not.toBe(before);
  await page.waitForSelector('button:enabled::-p-text(Tidy)');

  await click('[data-state=Pursuit]');
  await click('[aria-label=Name]');
  await page.keyboard.press('End');
  await page.keyboard.type('Hot\n');
  await expect.poll(active).toEqual(['PursuitHot']);
  await click('.cm-activeLine');
  await page.keyboard.type('abc');
  expect(await page.$eval('.cm-activeLine', (line) => line.textContent)).toContain('abc');

  await click('[aria-label=Time]');
  await page.keyboard.press('Home');
  await expect.poll(active).toEqual(['Idle']);
  expect(errors).toEqual([]);
});
