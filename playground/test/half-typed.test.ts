// What is half typed is neither lost nor applied.
import { expect, test } from 'vitest';
import {
  button,
  field,
  laidOut,
  link,
  open,
  openPaused,
  page,
  reload,
  select,
  selectRule,
  state,
  storedText,
  typeOver,
  typeOverWord,
  useDevice,
} from './support/browser';
import { TWO_DOORS, chooseEarlier, eventIn } from './support/doors';
import { openGame } from './support/game';

async function openAfterDrone() {
  await open('drone');
  await page.getByRole('link', { name: 'Your chart' }).click();
  await selectRule('on slam');
}

async function backAndForward() {
  await page.goBack();
  await page.getByRole('img', { name: 'The Drone scene' }).waitFor();
  await page.goForward();
  await link('on slam').waitFor();
}

test("a field outlasts the browser's Back", async () => {
  await openAfterDrone();
  await typeOver(field('Event'), 'ban');

  await backAndForward();

  expect(await field('Event').inputValue()).toBe('ban');
  await page.keyboard.type('g\n');
  await link('on bang').waitFor();
});

test("the field for a new kind of rule outlasts the browser's Back", async () => {
  await openAfterDrone();
  await button('When').click();
  await page.keyboard.type('Win');

  await backAndForward();

  expect(await field('Condition').inputValue()).toBe('Win');
  await page.keyboard.type('dy\n');
  await link('Windy').waitFor();
});

async function reloadGameWhileTyping(states: object) {
  await useDevice();
  const game = await openGame(TWO_DOORS);
  await selectRule('on push');
  await typeOver(field('Event'), 'kic');
  const text = JSON.stringify({ version: 1, initial: 'shut', states });
  await game.evaluate((it) => (sessionStorage.chart = it), text);
  await game.reload();
  await state('ajar').waitFor();
  await laidOut();
  return game;
}

test('a field stays when a game reloads with another chart that has its rule', async () => {
  const shut = { rules: [{ event: 'push', to: 'open' }] };
  const game = await reloadGameWhileTyping({ shut, open: {}, ajar: {} });

  expect(await field('Event').inputValue()).toBe('kic');
  expect(await eventIn(game)).toBe('push');
  await page.keyboard.type('k\n');
  await expect.poll(() => eventIn(game)).toBe('kick');
});

test("a field goes under Earlier charts when a game's new chart lacks its rule", async () => {
  const shut = { rules: [{ event: 'pull', to: 'ajar' }] };
  const game = await reloadGameWhileTyping({ shut, ajar: {} });
  expect(await eventIn(game)).toBe('pull');
  await reload();

  await chooseEarlier();

  expect(await field('Event').inputValue()).toBe('kic');
  await expect.poll(() => eventIn(game)).toBe('push');
});

async function compose(text: string) {
  const input = await page.context().newCDPSession(page);
  const end = text.length;
  await input.send('Input.imeSetComposition', { text, selectionStart: end, selectionEnd: end });
  return input;
}

test("the keys of an input method neither apply nor drop a field's text", async () => {
  await openPaused('own');
  await select('open');
  await typeOver(field('Name'), 'x');
  const input = await compose('にほ');
  const press = (key: string) =>
    input.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, windowsVirtualKeyCode: 229 });

  for (const key of ['Enter', 'Escape']) await press(key);
  await input.send('Input.insertText', { text: '日本' });
  // Safari sends the Enter that ends a composition after its end.
  await press('Enter');
  expect(await storedText('chart')).toBeUndefined();

  await page.keyboard.type('y\n');
  await state('x日本y').waitFor();
});

test('Ctrl+Enter applies nothing while a word of the text is being composed', async () => {
  await openPaused('own');
  await typeOverWord('slam', 'x');
  const input = await compose('にほ');

  await page.keyboard.press('ControlOrMeta+Enter');
  expect(await button('slam').count()).toBe(1);

  await input.send('Input.insertText', { text: '日本' });
  await button('Apply').click();
  await button('x日本').waitFor();
});
