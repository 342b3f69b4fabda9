// A click or a key does one thing, and leaves the focus where the next one is of use.
import { expect, test } from 'vitest';
import {
  button,
  centreOf,
  chart,
  field,
  isFocused,
  isReadable,
  openChart,
  openPaused,
  page,
  region,
  select,
  selectRule,
  state,
  step,
  tick,
} from './support/browser';
import { sixtyStates } from './support/charts';

test("a double click on an action's × removes one action", async () => {
  await openChart({ a: { enter: ['Ring', 'Sing', 'Ping'] } });
  await select('a');
  const { x, y } = await centreOf(button('Ring ×'));

  await page.mouse.dblclick(x, y);
  await page.keyboard.press('Space');

  expect((await chart()).states.a.enter).toEqual(['Sing', 'Ping']);
});

test('Space after a click on Restart plays on', async () => {
  await openPaused('own');
  await button('Restart').click();
  await page.keyboard.press('p');
  await expect.poll(tick).toBeGreaterThan(30);

  await page.keyboard.press('Space');

  expect(await button('Play').count()).toBe(1);
  expect(await tick()).toBeGreaterThan(30);
});

test('Space presses a button that the keyboard has reached', async () => {
  await openPaused('own');
  await step(2);

  await button('Restart').press('Space');

  expect([await tick(), await isFocused(button('Restart'))]).toEqual([0, true]);
});

test('the focus goes to the cause of a rule that keys have added', async () => {
  await openChart({ a: {}, b: {} });
  await select('a');
  await field('Add a rule').focus();

  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter'])
    await page.keyboard.press(key, { delay: 100 });

  expect(await isFocused(field('Event'))).toBe(true);
});

test('the focus stays in the form after a change of kind', async () => {
  await openPaused('own');
  await selectRule('on slam');

  await button('When').press('Enter');
  await page.keyboard.type('Windy\n');

  expect(await isFocused(field('Condition'))).toBe(true);
});

test('the focus stays in the panel when its button is disabled', async () => {
  await openPaused('own');
  await select('open');

  await button('Delete').press('Enter');

  expect(await isFocused(region('Diagram'))).toBe(true);
});

test('Find brings its state into the diagram', async () => {
  await openChart(sixtyStates());
  const name = state('room41').locator('.name');
  expect(await isReadable(name)).toBe(false);

  await button('Find').click();
  await page.keyboard.type('"room41": {\n');

  await expect.poll(() => isReadable(name)).toBe(true);
});
