// Each fixture is what the playground of a release stored, with what it showed and downloaded then.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  download,
  field,
  open,
  page,
  placeOf,
  problemsText,
  reload,
  useDevice,
} from './support/browser';
import { TWO_DOORS, chooseEarlier } from './support/doors';
import { followPopup, serve } from './support/game';

const storedBy = (release: string) =>
  JSON.parse(readFileSync(new URL(`fixtures/${release}.json`, import.meta.url), 'utf8'));

async function store(storage: object) {
  await open('student');
  await page.evaluate((stored) => void Object.assign(localStorage, stored), storage);
}

/** From the oldest up. Each stays last in the list until the next has replaced it. */
async function expectEarlier(files: object[]) {
  for (const [done, file] of [...files].reverse().entries()) {
    const listed = await page
      .getByLabel('Earlier charts')
      .locator('option[value]:not([value=""])')
      .count();
    await chooseEarlier(listed - (done ? 2 : 1));
    expect(await download()).toEqual(file);
  }
}

describe.each(['0.2.0', '0.3.0'])('work that %s stored', (release) => {
  const released = storedBy(release);

  test.each(released.scenes)('on $scenario opens whole', async (scene) => {
    await store(released.storage);

    await open(scene.scenario);
    await reload();

    for (const [name, place] of Object.entries(scene.places))
      expect(await placeOf(name)).toBe(place);
    expect(await download()).toEqual(scene.download);
    await expectEarlier(scene.earlier);
  });

  test('has its inputs set', async () => {
    await store(released.storage);

    await open('own');

    expect(await page.getByRole('switch', { name: 'Plugged' }).isChecked()).toBe(true);
    expect(await page.getByLabel('Value of heat').inputValue()).toBe('42');
    expect(await page.getByRole('combobox', { name: 'Dial' }).inputValue()).toBe('warm');
  });

  test('on a game is under Earlier charts', async () => {
    const { game, storage } = released;
    const origin = await serve(TWO_DOORS);
    await useDevice();
    await store(JSON.parse(JSON.stringify(storage).replaceAll(game.origin, origin)));

    await page.goto('about:blank');

    await followPopup(() => page.goto(origin));

    await expectEarlier([game.download, ...game.earlier]);
  });
});

test('a field that was half typed in 0.3.0 is there again', async () => {
  const { storage, halfTyped } = storedBy('0.3.0');
  await store({ ...storage, ...halfTyped });

  await open('own');

  expect(await field('Name').inputValue()).toBe('boil');
});

describe('work that 0.4.0 stored', () => {
  const { storage, own, game } = storedBy('0.4.0');

  test('still has its slip marked, and not the input that was there first', async () => {
    await store(storage);

    await open('own');

    expect(await problemsText()).toContain('Did you mean "speed"?');
    expect(await download()).toEqual(own.download);
  });

  test('has an earlier chart with its inputs and its half-typed field', async () => {
    await store(storage);
    await open('own');

    await chooseEarlier();

    expect(await page.getByLabel('Value of heat').inputValue()).toBe('42');
    expect(await field('Event').inputValue()).toBe('chil');
    await field('Event').press('Escape');
    expect(await download()).toEqual(own.earlier);
  });

  test('keeps the mark of a game that refused it', async () => {
    const origin = await serve(TWO_DOORS);
    await useDevice();
    await store(JSON.parse(JSON.stringify(storage).replaceAll(game.origin, origin)));
    await page.goto('about:blank');

    await followPopup(() => page.goto(origin));

    await expect.poll(problemsText).toContain('failed to load');
    expect(await download()).toEqual(game.download);
  });
});
