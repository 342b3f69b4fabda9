import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  addState,
  button,
  open,
  openPaused,
  page,
  region,
  textOf,
  typeOverWord,
  useDevice,
} from './support/browser';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

test('the first screen says what enum-fsm is, and shows code and how to install it', async () => {
  await open();

  expect(await page.locator('header').innerText()).toContain('typed state machine');
  const { y, height } = await region('Code').boundingBox();
  expect(y + height).toBeLessThan(720);
  expect(await region('Code').innerText()).toContain("'steering'");
  expect(await page.locator('button:disabled').count()).toBe(0);
  await page.getByRole('link', { name: 'Install' }).click();
  await page.getByText('npm install /path/to/enum-fsm').first().waitFor();
});

test('the first screen leads to the docs, and they to each other', async () => {
  await open();

  await page.getByRole('link', { name: 'Docs' }).click();
  await page.locator('a[href="chart.html"]').first().click();

  expect(await page.locator('h1').innerText()).toBe('Machines from data');
});

test('the guards have their names in the picture, and a legend', async () => {
  await useDevice();
  await page.addInitScript(() => {
    const { prototype } = CanvasRenderingContext2D;
    const { fillText } = prototype;
    window.written = new Set();
    prototype.fillText = function (text, ...rest) {
      window.written.add(text);
      fillText.call(this, text, ...rest);
    };
  });

  await open('guards');

  expect(await page.evaluate(() => [...window.written])).toContain('tower: Idle');
  expect(await page.getByRole('list', { name: 'Legend' }).innerText()).toContain('intruder');
});

test('a notice goes when it is no longer true', async () => {
  await openPaused('guards');
  await addState('Nap');
  await button('Reset').click();
  expect(await textOf('status')).toContain('as it first was');

  await page.keyboard.press('ControlOrMeta+z');

  expect(await page.getByRole('status').count()).toBe(0);
});

test('the build carries the licences of what it ships', async () => {
  await open();

  const notices = await page.getByRole('link', { name: 'Licences' }).evaluate((it) => it.href);

  const text = await (await page.request.get(notices)).text();
  const { dependencies } = JSON.parse(read('playground/package.json'));
  for (const name of Object.keys(dependencies)) expect(text).toContain(`## ${name} `);
  expect(text).toContain('Eclipse Public License');
});

test.each(['light', 'dark'])('a verdict can be read in the %s theme', async (colorScheme) => {
  await useDevice({ colorScheme });
  await open('own');
  await typeOverWord('closed', 'clsed');
  await page.keyboard.press('ControlOrMeta+Enter');

  const colours = await page
    .getByText('The last good chart is running')
    .evaluate((it) => [
      getComputedStyle(it).color,
      getComputedStyle(it.parentElement).backgroundColor,
    ]);

  // The contrast as WCAG defines it.
  const [darker, lighter] = colours
    .map((colour) => colour.match(/\d+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4))
    .map(([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)
    .sort((a, b) => a - b);
  expect(lighter / darker).toBeGreaterThan(4.5);
});
