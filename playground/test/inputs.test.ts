// The inputs of Your chart: their sliders, and what becomes of their values.
import { expect, test } from 'vitest';
import {
  active,
  button,
  enter,
  open,
  openChart,
  page,
  reload,
  select,
  step,
  typeOver,
} from './support/browser';
import { chooseEarlier } from './support/doors';

const box = (name: string) => page.getByLabel(`Value of ${name}`);
const slider = (name: string) => page.getByRole('slider', { name });
const valueOf = async (name: string) => Number(await box(name).inputValue());
const openWith = (when: string) => openChart({ a: { rules: [{ when, to: 'b' }] }, b: {} });

/** The values on the way, as the thumb is dragged from right to left, two pixels at a time. */
async function dragAcross(name: string) {
  const { x, y, width, height } = await slider(name).boundingBox();
  const values: number[] = [];
  await page.mouse.move(x + width - 7, y + height / 2);
  await page.mouse.down();
  for (let at = width - 7; at > 0; at -= 2) {
    await page.mouse.move(x + at, y + height / 2);
    values.push(await valueOf(name));
  }
  await page.mouse.up();
  return values;
}

test('a slider goes below 0 for vy < 0', async () => {
  await openWith('vy < 0');

  expect((await dragAcross('vy')).at(-1)).toBeLessThan(0);
  await step();
  expect(await active()).toEqual(['b']);
});

test('a slider stops on each number that its input is compared with', async () => {
  await openWith('ammo == 3 || ammo == 17.77');

  expect(await dragAcross('ammo')).toEqual(expect.arrayContaining([3, 17.77]));

  const byKeys: number[] = [];
  while ((byKeys.at(-1) ?? 0) < 20 && byKeys.length < 100) {
    await page.keyboard.press('ArrowRight');
    byKeys.push(await valueOf('ammo'));
  }
  expect(byKeys).toEqual(expect.arrayContaining([3, 17.77]));
  expect(byKeys.at(-1)).toBeGreaterThanOrEqual(20);
});

test('a range that a typed value has widened does not shrink under the pointer', async () => {
  await openWith('heat > 5');
  await typeOver(box('heat'), '1000\n');

  const values = await dragAcross('heat');

  expect(values[Math.floor(values.length / 2)]).toBeGreaterThan(400);
  expect(await slider('heat').getAttribute('max')).toBe('1000');
});

test.each([
  { work: 'a chart and its inputs', edit: () => select('open').then(() => enter('Name', 'wide')) },
  { work: 'inputs alone', edit: () => undefined },
])('Undo after Reset brings back $work, and Redo resets again', async ({ edit }) => {
  await open('own');
  await edit();
  await typeOver(box('weight'), '33\n');
  await button('Reset').click();
  expect(await valueOf('weight')).toBe(0);

  await page.keyboard.press('ControlOrMeta+z');
  expect(await valueOf('weight')).toBe(33);
  await button('Redo').click();
  expect(await valueOf('weight')).toBe(0);
  await button('Undo').click();
  await reload();
  expect(await valueOf('weight')).toBe(33);
});

test('an earlier chart comes back with its inputs, and Undo of an edit leaves them', async () => {
  await open('own');
  await select('open');
  await enter('Name', 'wide');
  await typeOver(box('weight'), '33\n');
  await button('Undo').click();
  expect(await valueOf('weight')).toBe(33);
  await button('Redo').click();
  await button('Reset').click();
  await reload();

  await chooseEarlier();

  expect(await valueOf('weight')).toBe(33);
});
