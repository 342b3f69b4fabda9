import { expect, test } from 'vitest';
import {
  active,
  button,
  centreOf,
  chart,
  dragEdge,
  enter,
  field,
  isFocused,
  isReadable,
  link,
  nextFrames,
  open,
  openChart,
  openPaused,
  page,
  reload,
  select,
  selectRule,
  state,
  storedText,
  tick,
  typeOver,
  typeOverWord,
} from './support/browser';

test('typed text comes out in order, also through an input method', async () => {
  await openPaused('tanks');
  const input = await page.context().newCDPSession(page);

  await typeOverWord('Look', 'abc');
  await input.send('Input.imeSetComposition', { text: 'に', selectionStart: 1, selectionEnd: 1 });
  await input.send('Input.imeSetComposition', { text: 'にほ', selectionStart: 2, selectionEnd: 2 });
  await input.send('Input.insertText', { text: '日本' });
  await page.keyboard.type('d');

  await expect.poll(() => storedText('chaser')).toContain('"abc日本d"');
});

test('a condition runs only when it is finished, even across a reload', async () => {
  await open('guards');

  await typeOverWord('NoHealth', 'health');
  const typedAt = await tick();
  await expect.poll(tick).toBeGreaterThan(typedAt + 5);
  expect(await active()).not.toEqual(['Dead']);
  await reload();
  await expect.poll(tick).toBeGreaterThan(5);
  expect(await active()).not.toEqual(['Dead']);

  await typeOverWord('health', 'health < 5');
  await page.keyboard.press('ControlOrMeta+Enter');
  await link('health < 5').waitFor();
  expect(await active()).not.toEqual(['Dead']);
});

test('a rule that is made a When has no condition until one is typed', async () => {
  await openChart({ alive: {}, dead: {} });
  await dragEdge('alive', 'dead');

  await button('When').click();
  await button('Play').click();
  await expect.poll(tick).toBeGreaterThan(70);

  expect(await active()).toEqual(['alive']);
  await enter('Condition', 'Hit');
  expect((await chart()).states.alive.rules).toEqual([{ when: 'Hit', to: 'dead' }]);
});

test.each([
  { way: 'a click', leave: () => field('Colour').click(), next: 'Colour' },
  { way: 'Tab', leave: () => page.keyboard.press('Tab'), next: 'initial' },
])('after $way from a new name, Backspace deletes no state', async ({ leave, next }) => {
  await openPaused('guards');
  await select('Pursuit');
  await typeOver(field('Name'), 'Hunt');

  await leave();
  await page.keyboard.press('Backspace');

  expect(await isFocused(field(next))).toBe(true);
  expect((await chart()).states).toHaveProperty('Hunt');
});

test('a drag from a state that is being renamed gives the name and the rule', async () => {
  await openPaused('guards');
  await select('Dead');
  const target = await centreOf(state('Idle'));
  await typeOver(field('Name'), 'Fallen in battle');

  await state('Dead').locator('.port').hover();
  await page.mouse.down();
  await expect.poll(() => storedText('guard')).toContain('Fallen in battle');
  await page.mouse.move(target.x, target.y, { steps: 20 });
  await page.mouse.up();

  expect((await chart()).states['Fallen in battle'].rules).toEqual([{ event: 'next', to: 'Idle' }]);
});

test('Ctrl+Z in a field after Enter undoes the edit in the form and in the chart', async () => {
  await openPaused('guards');
  await selectRule('LoseTarget');
  await enter('Condition', 'KilledTarget');

  await page.keyboard.press('ControlOrMeta+z');

  expect(await field('Condition').inputValue()).toBe('LoseTarget');
  expect(await storedText('guard')).toContain('LoseTarget');
});

test('the form stays with its rule when a change of priority is undone', async () => {
  await openPaused('guards');
  await selectRule('LoseTarget');
  await field('Priority').selectOption('2');

  await button('Undo').click();

  expect(await field('Condition').inputValue()).toBe('LoseTarget');
  expect(await field('Priority').inputValue()).toBe('3');
});

test('a new state comes into a zoomed view, ready to be named', async () => {
  await openPaused('guards');
  await state('Dead').hover();
  await page.mouse.wheel(0, -600);
  await nextFrames();

  await button('+ State').click();
  await page.keyboard.type('Nap\n');

  await expect.poll(() => isReadable(state('Nap').locator('.name'))).toBe(true);
});

test('Delete after a drag takes the new rule, and not the state that it began at', async () => {
  await openChart({ a: {}, b: {} });
  await dragEdge('a', 'b');

  await page.keyboard.press('Delete');

  expect((await chart()).states).toEqual({ a: {}, b: {} });
});
