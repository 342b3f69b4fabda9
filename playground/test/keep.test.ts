import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { withoutLayout } from '../src/chart/pins';
import {
  active,
  addState,
  button,
  centreOf,
  downloaded,
  drag,
  laidOut,
  open,
  openFile,
  openPaused,
  page,
  placeOf,
  problemsText,
  reload,
  replaceText,
  state,
  textOf,
} from './support/browser';

test('work and layout survive a reload, until a reset', async () => {
  await openPaused('guards');
  const original = await downloaded();
  await addState('Nap');
  await laidOut();
  const before = await placeOf('Dead');
  const { x, y } = await centreOf(state('Dead'));
  await drag(state('Dead').locator('.name'), { x: x + 20, y: y + 45 });
  await expect.poll(() => button('Tidy').isEnabled()).toBe(true);
  const moved = await placeOf('Dead');
  expect(moved).not.toBe(before);
  await replaceText('{ half typed');

  await page.reload();
  await laidOut();
  expect(await placeOf('Dead')).toBe(moved);
  expect(await state('Nap').count()).toBe(1);
  expect(await page.getByLabel('Chart text').innerText()).toBe('{ half typed');
  expect(await problemsText()).toContain('Line 1');

  await button('Reset').click();
  await page.reload();
  expect(await downloaded()).toBe(original);
  expect(await button('Tidy').isDisabled()).toBe(true);
});

test.each(['{"text": ', '{"text": 5, "pins": []}'])(
  'damaged storage is reported and set aside: %s',
  async (damaged) => {
    await open('guards');
    await page.evaluate(
      (value) => localStorage.setItem('enum-fsm-playground/guard', value),
      damaged,
    );
    await page.reload();
    expect(await textOf('alert')).toContain('is damaged');
    await state('Patrolling').waitFor();
    expect(
      await page.evaluate(() => localStorage.getItem('enum-fsm-playground/guard.damaged')),
    ).toBe(damaged);
  },
);

test('a UTF-16 table that fits the scene runs in it', async () => {
  await openPaused('guards');
  await openFile('lazy.txt', Buffer.from('\uFEFF[Dead]\r\n[idle]\r\nNoHealth>Dead\r\n', 'utf16le'));
  expect(await textOf('status')).toContain('"idle" is set as that');
  await expect.poll(active).toEqual(['idle']);
  expect(page.url()).toMatch(/#guards$/);
});

test('a UTF-16 chart without a byte-order mark is refused, and nothing changes', async () => {
  await openPaused('guards');
  await openFile('bare.json', Buffer.from('{ "version": 1, "states": { "a": {} } }', 'utf16le'));
  expect(await textOf('alert')).toMatch(/bare.json:1: .*Save the file as UTF-8/);
  expect(await button('Undo').isDisabled()).toBe(true);
});

test('a table that cannot be read is refused with its line, and nothing changes', async () => {
  await openPaused('guards');
  await openFile('typo.txt', '[Idle]\nSawTarget Pursuit\n[Pursuit]\n');
  expect(await textOf('alert')).toMatch(/typo.txt:2: .*Write Trigger>Target/);
  expect(await button('Undo').isDisabled()).toBe(true);
  expect(page.url()).toMatch(/#guards$/);
});

test("a user's own chart gets a control for each input", async () => {
  const states = {
    cold: { rules: [{ when: 'Plugged && heat > 60', to: 'hot' }] },
    hot: {
      enter: ['Whistle'],
      rules: [{ switch: 'Dial', cases: { off: 'done', warm: 'Remain' } }],
    },
    done: {},
  };
  await open('guards');
  await openFile('kettle.json', JSON.stringify({ version: 1, initial: 'cold', states }));
  await button('Open under Your chart').click();
  await expect.poll(active).toEqual(['cold']);
  await page.getByRole('switch', { name: 'Plugged' }).check();
  await page.getByRole('slider', { name: 'heat' }).fill('61');
  await expect.poll(active).toEqual(['hot']);
  await page.getByRole('combobox', { name: 'Dial' }).selectOption('off');
  await expect.poll(active).toEqual(['done']);
});

const released = JSON.parse(readFileSync(new URL('fixtures/0.1.0.json', import.meta.url), 'utf8'));

test.each(released.scenes)(
  'work on $scenario that 0.1.0 stored opens with its layout',
  async ({ scenario, sheet, places }) => {
    await open(scenario);
    await page.evaluate((stored) => Object.assign(localStorage, stored), released.storage);

    await reload();

    for (const [name, place] of Object.entries(places)) expect(await placeOf(name)).toBe(place);
    const { text } = JSON.parse(released.storage[`enum-fsm-playground/${sheet}`]);
    expect(withoutLayout(await downloaded()).text).toBe(text);
  },
);
