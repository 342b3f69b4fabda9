// Where edges run in a layout that is made by hand, and where a drag can end.
import { expect, test } from 'vitest';
import { roll } from '../../examples/shared/random';
import {
  button,
  chart,
  drag,
  centreOf,
  nudge,
  openChart,
  openPaused,
  page,
  state,
  textOf,
} from './support/browser';
import { seesaw } from './support/charts';

/** The words of the links between parents whose line or label lies over a parent. */
const linksOverParents = () =>
  page.evaluate(() => {
    const parents = [...document.querySelectorAll('[data-parent=true]')].map((it) =>
      it.getBoundingClientRect(),
    );
    const isOver = ({ x, y, width = 0, height = 0 }) =>
      parents.some(
        (it) =>
          x + width > it.left + 2 &&
          x < it.right - 2 &&
          y + height > it.top + 2 &&
          y < it.bottom - 2,
      );
    return [...document.querySelectorAll('[data-link^=fit], [data-link^=spent]')]
      .filter((link) => {
        const line = link.querySelector('.line');
        const points = Array.from({ length: 50 }, (_, at) =>
          line
            .getPointAtLength((at / 49) * line.getTotalLength())
            .matrixTransform(line.getScreenCTM()),
        );
        return [...points, link.querySelector('.label').getBoundingClientRect()].some(isOver);
      })
      .map((link) => link.dataset.link);
  });

test('outer edges and their labels keep out of parents, wherever those are put', async () => {
  await openPaused('student');
  const dice = { seed: 3 };

  for (let move = 0; move < 12; move++) {
    await button('Fit').click();
    const name = ['recover', 'study', 'play'][move % 3];
    const view = await page.locator('.diagram').boundingBox();
    const { x, y } = await centreOf(state(name).locator('.name'));
    await nudge(
      name,
      view.x + roll(dice, 0.2, 0.8) * view.width - x,
      view.y + roll(dice, 0.1, 0.7) * view.height - y,
    );
    expect.soft(await linksOverParents(), `move ${move}`).toEqual([]);
  }
});

test('a drag from a child to its own parent says why it adds nothing', async () => {
  const states = { busy: { children: [seesaw('up', 'down', 'tip')] } };
  await openChart(states);

  await drag(state('down').locator('.port'), await centreOf(state('busy').locator('.name')));

  expect(await textOf('alert')).toContain('cannot end on "busy"');
  expect((await chart()).states).toEqual(states);
});
