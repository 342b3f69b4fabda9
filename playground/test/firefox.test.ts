import { fileURLToPath } from 'node:url';
import { launch } from 'puppeteer-core';
import { expect, inject, onTestFinished, test } from 'vitest';
import { findProgram } from './support/programs';

const TABLE = fileURLToPath(new URL('../../examples/guards/guard.txt', import.meta.url));

test('a table is opened, edited and rewound in Firefox', async () => {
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
  await page.setViewport({ width: 1280, height: 720 });
  await page.goto(`${inject('address')}#own`);

  await (await page.waitForSelector('input[type=file]')).uploadFile(TABLE);
  await expect.poll(active).toEqual(['Idle']);
  await expect.poll(tick).toBeGreaterThan(2);
  await click('[role=switch][aria-label=SawTarget]');
  await expect.poll(active).toEqual(['Pursuit']);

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
