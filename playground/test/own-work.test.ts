// What becomes of the work in the playground's own scenes.
import { expect, test } from 'vitest';
import {
  addState,
  button,
  enter,
  field,
  laidOut,
  link,
  open,
  openFile,
  openPaused,
  page,
  problemsText,
  region,
  reload,
  selectRule,
  state,
  storedText,
  switchTab,
  textOf,
  typeOver,
} from './support/browser';
import { chooseEarlier } from './support/doors';

const weight = () => page.getByLabel('Value of weight');
const locked = () => page.getByRole('switch', { name: 'Locked' });
const alerts = () => page.getByRole('alert').count();

/** A good chart of about this many megabytes, in short lines. */
function bulky(name: string, megabytes: number) {
  const notes = Array.from({ length: megabytes * 1000 }, () => 'x'.repeat(1000));
  const chart = { version: 1, initial: name, states: { [name]: {} }, layout: { notes } };
  return JSON.stringify(chart, null, 1);
}

async function openBulky(name: string, megabytes: number) {
  await openFile(`${name}.json`, bulky(name, megabytes));
  await state(name).waitFor();
}

test("two tabs keep each other's inputs", async () => {
  await open('own');
  const first = await switchTab();
  await open('own');
  const second = await switchTab(first);
  await typeOver(weight(), '33\n');

  await switchTab(second);
  await locked().click();
  await switchTab(first);
  await reload();

  expect(await weight().inputValue()).toBe('33');
  expect(await locked().isChecked()).toBe(true);
  await switchTab(second);
  expect(await weight().inputValue()).toBe('33');
});

test('large charts stay under Earlier charts until new work needs their room', async () => {
  await openPaused('own');
  await addState('Nap');
  await openBulky('large', 2);
  await button('Reset').click();
  await addState('Doze');
  expect(await alerts()).toBe(0);
  await reload();
  expect(await state('Doze').count()).toBe(1);

  await openBulky('larger', 3.5);
  expect(await textOf('alert')).toMatch(/no room for large.json.*Download/s);
  await reload();

  expect(await state('larger').count()).toBe(1);
  await chooseEarlier(1);
  await state('Nap').waitFor();
});

test('a half-typed field is there after a reload, and has not been applied', async () => {
  await openPaused('own');
  await selectRule('on slam');
  await typeOver(field('Event'), 'ban');

  await reload();
  expect(await field('Event').inputValue()).toBe('ban');
  await reload();
  expect(await link('on slam').count()).toBe(1);
  await page.keyboard.type('g\n');

  await link('on bang').waitFor();
});

test('a misspelt input is marked, in the list of problems and at its control', async () => {
  await openPaused('own');
  await selectRule('on slam');
  await button('When').click();

  await enter('Condition', 'Lokced');

  await expect.poll(problemsText).toMatch(/Line \d+: "Lokced".*Did you mean "Locked"\?/);
  expect(await page.getByRole('group', { name: 'Inputs' }).innerText()).toContain('Did you mean');
  expect(await region('Text').innerText()).toContain('Running');
});

test('the down arrow on the closed list of earlier charts replaces nothing', async () => {
  await openPaused('guards');
  await addState('Nap');
  await button('Reset').click();

  await page.getByLabel('Earlier charts').press('ArrowDown');
  await laidOut();

  expect(await storedText('guard')).not.toContain('Nap');
});

test('a notice goes with its scene, and a warning once the work is stored', async () => {
  await open('own');
  await openPaused('guards');
  expect(await page.locator('header').innerText()).not.toContain('/path/to');
  await openFile('lazy.txt', '[Idle]\n');
  await page.getByRole('status').waitFor();
  await page.goBack();
  await state('closed').waitFor();
  expect(await page.getByRole('status').count()).toBe(0);

  await page.evaluate(() => (localStorage.ballast = 'x'.repeat(5_000_000)));
  await openBulky('large', 0.5);
  expect(await textOf('alert')).toContain('cannot be saved');
  await page.evaluate(() => localStorage.removeItem('ballast'));
  await page.getByRole('link', { name: 'Guards' }).click();
  await addState('Nap');

  expect(await alerts()).toBe(0);
  expect(await storedText('chart')).toContain('large');
});
