// The editor's main steps, on a phone, a tablet and a desktop.
import type { Locator } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import {
  active,
  button,
  chart,
  dragEdge,
  enter,
  field,
  isFocused,
  laidOut,
  nextFrames,
  openChart,
  openPaused,
  page,
  select,
  state,
  step,
  useDevice,
} from './support/browser';

const isOnScreen = (it: Locator) =>
  it.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

async function tabTo(control: Locator, key = 'Tab') {
  for (let tabs = 0; tabs < 80 && !(await isFocused(control)); tabs++)
    await page.keyboard.press(key);
  expect([await isFocused(control), await isOnScreen(control)]).toEqual([true, true]);
}

async function press(...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key, { delay: 60 });
}

describe.each([400, 800, 1280])('at %i px', (width) => {
  const resize = () => useDevice({ viewport: { width, height: 720 } });

  test('selecting a state scrolls the text to it, and leaves the page', async () => {
    await resize();
    await openPaused('guards');
    await page.locator('.diagram').scrollIntoViewIfNeeded();
    await button('Fit').click();
    const scrolled = await page.evaluate(() => scrollY);

    await select('Attacking');
    await nextFrames();

    expect(await page.evaluate(() => scrollY)).toBe(scrolled);
    await page.locator('.editor').scrollIntoViewIfNeeded();
    const line = page.locator('.cm-activeLine');
    expect(await line.innerText()).toContain('"Attacking"');
    expect(await isOnScreen(line)).toBe(true);
  });

  test('a state is added, named in view, connected and reached with the pointer', async () => {
    await resize();
    await openChart({ a: {} });

    await button('+ State').click();
    await laidOut();
    expect([await isFocused(field('Name')), await isOnScreen(field('Name'))]).toEqual([true, true]);
    await page.keyboard.type('b\n');
    await state('b').waitFor();
    await page.locator('.diagram').scrollIntoViewIfNeeded();
    await dragEdge('a', 'b');
    await button('When').click();
    await enter('Condition', 'Hit');
    await page.getByRole('switch', { name: 'Hit' }).click();
    await step();

    expect(await active()).toEqual(['b']);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });

  test('a state is added, connected and deleted, and that undone, by keys alone', async () => {
    await resize();
    await openChart({ a: {} });

    await tabTo(button('+ State'));
    await press('Enter');
    await page.keyboard.type('b\n');
    await tabTo(field('Add a rule'));
    await press('ArrowDown', 'ArrowDown', 'Enter');
    expect(await isOnScreen(field('Event'))).toBe(true);
    await press('Shift+Tab', 'Shift+Tab', 'Shift+Tab', 'Enter');
    await page.keyboard.type('2\n');
    await tabTo(state('b'), 'Shift+Tab');
    await press('Delete');
    await state('b').waitFor({ state: 'detached' });
    await press('ControlOrMeta+z');

    expect((await chart()).states).toEqual({ a: {}, b: { rules: [{ after: 2, to: 'a' }] } });
  });
});
