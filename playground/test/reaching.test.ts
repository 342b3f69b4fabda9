// What matters can be seen, and the keys reach the scene.
import { expect, test } from 'vitest';
import {
  active,
  button,
  isReadable,
  laidOut,
  nextFrames,
  nudge,
  openChart,
  openPaused,
  page,
  region,
  state,
  step,
  timeline,
  useDevice,
} from './support/browser';
import { sixtyStates } from './support/charts';

const isPlaying = () => button('Pause').isVisible();
const tab = (name) => page.getByRole('link', { name, exact: true });
const nameOf = (name) => state(name).locator('.name');

async function goTo(scene) {
  await tab(scene).click();
  await page.getByRole('img', { name: `The ${scene} scene` }).waitFor();
  await laidOut();
}

/** The words of the links whose line or label is, somewhere in view, behind a parent or a frame. */
const hiddenLinks = () =>
  page.locator('.link').evaluateAll((links) =>
    links
      .filter((link) => {
        const line = link.querySelector('.line');
        const { x, y, width, height } = link.querySelector('.label').getBoundingClientRect();
        const points = [0.2, 0.35, 0.5, 0.65, 0.8].map((share) =>
          line.getPointAtLength(share * line.getTotalLength()).matrixTransform(line.getScreenCTM()),
        );
        return [...points, { x: x + width / 2, y: y + height / 2 }].some((point) =>
          document.elementFromPoint(point.x, point.y)?.closest('[data-parent=true], .frame'),
        );
      })
      .map((link) => link.dataset.link),
  );

test('the keys reach the scene after a speed is picked with the pointer', async () => {
  await openPaused('player');
  await page.getByLabel('Speed').click();
  // The open list is the browser's own, which a test's pointer cannot reach.
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Enter');

  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('p');

  expect(await page.getByLabel('Speed').inputValue()).toBe('0.5');
  expect(await isPlaying()).toBe(true);
  await expect.poll(() => region('Trace').innerText()).toContain('dash');
});

test("P plays after an input's case is picked with the pointer", async () => {
  await openChart({ a: { rules: [{ switch: 'mood', cases: { calm: 'b' } }] }, b: {} });
  await page.getByRole('combobox', { name: 'mood' }).click();
  // In the open list, a letter looks for an option.
  await page.keyboard.press('p');
  expect(await isPlaying()).toBe(false);
  await page.keyboard.press('End');
  await page.keyboard.press('Enter');
  await nextFrames();

  await page.keyboard.press('p');

  await expect.poll(active).toEqual(['b']);
});

test('letters reach the scene from the speeds, and Space from the slider and a tab', async () => {
  await openPaused('player');
  await page.getByLabel('Speed').press('h');
  await step();
  expect.soft(await active()).toContain('hurt');

  await timeline().click();
  await page.keyboard.press('Space');
  expect.soft(await isPlaying()).toBe(true);
  await page.keyboard.press('ArrowLeft');
  expect.soft(await isPlaying()).toBe(true);

  await goTo('Drone');
  await page.keyboard.press('Space');
  expect(await isPlaying()).toBe(false);
});

test('a state that is moved, a little or far, puts no link behind a parent', async () => {
  await openPaused('student');
  await button('Fit').click();

  for (const [name, right, down] of [
    ['recover', 6, 6],
    ['play', -6, 6],
    ['study', 60, 40],
  ]) {
    await nudge(name, right, down);
    expect.soft(await hiddenLinks(), name).toEqual([]);
  }
});

test('at 800 px, gauges are whole, no button covers the diagram, and parents are named', async () => {
  await useDevice({ viewport: { width: 800, height: 720 } });
  await openPaused('student');
  await step();
  await expect.poll(active).toContain('recover');

  expect.soft(await isReadable(nameOf('recover'))).toBe(true);
  const view = await page.locator('.react-flow').boundingBox();
  for (const name of ['Fit', 'Follow'])
    expect.soft((await button(name).boundingBox()).y).toBeGreaterThanOrEqual(view.y + view.height);
  for (const scene of ['Drone', 'Boss', 'Player']) {
    await goTo(scene);
    const cutOff = await region('Scene').evaluate((it) => it.scrollHeight - it.clientHeight);
    expect.soft(cutOff, scene).toBe(0);
  }
  // This parent is wider than the view.
  expect(await page.getByRole('group', { name: 'View' }).innerText()).toContain('alive');
});

test('a problem with a misspelt target brings its state into view', async () => {
  const states = sixtyStates();
  states.room41.rules.push({ event: 'slip', to: 'rooom2' });
  await openChart(states);
  expect(await isReadable(nameOf('room41'))).toBe(false);

  await page.getByRole('list', { name: 'Problems' }).getByRole('button').click();

  await expect.poll(() => isReadable(nameOf('room41'))).toBe(true);
});

test("the Drone's obstacles stand out from the ground", async () => {
  await openPaused('drone');

  // They cover more of the picture than anything else that is opaque.
  const [red, green, blue] = await page.locator('canvas').evaluate((canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const pixels = Array.from({ length: data.length / 4 }, (_, at) => [
      ...data.slice(4 * at, 4 * at + 4),
    ]);
    const byColour = Object.values(
      Object.groupBy(
        pixels.filter((it) => it[3] === 255),
        String,
      ),
    );
    return byColour.sort((a, b) => b.length - a.length)[0][0];
  });

  expect((red + green + blue) / 3).toBeLessThan(160);
});

test('a state clicked at the lower edge stays in view when its answer takes room', async () => {
  await useDevice({ viewport: { width: 1000, height: 720 } }); // So that the answer wraps.
  await openPaused('boss');
  await state('staggered').press('Shift');
  await laidOut();
  const view = await page.locator('.diagram').boundingBox();
  const box = await state('staggered').boundingBox();
  const down = view.y + view.height - box.y - box.height - 2;
  await page.mouse.move(view.x + 4, view.y + 4);
  await page.mouse.down();
  await page.mouse.move(view.x + 4, view.y + 4 + down, { steps: 4 });
  await page.mouse.up();

  await nameOf('staggered').click();
  await laidOut();

  expect((await page.locator('.diagram').boundingBox()).height).toBeLessThan(view.height - 10);
  await expect.poll(() => isReadable(nameOf('staggered'))).toBe(true);
});
