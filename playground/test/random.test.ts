import { expect, test } from 'vitest';
import { roll } from '../../examples/shared/random';
import { addState, button, openPaused, page, reload, storedText } from './support/browser';

const ROUNDS = 3;
const MOVES = 50;
const KEYS = ['Delete', 'Backspace', 'Enter', 'Escape', 'Tab', 'p', 'ArrowUp', 'ArrowDown'];
const WORDS = ['a', 'Look', 'default', '*', '1', 'a/b', 'x < 2', '__proto__', '"', 'not'];
/** These leave the page, or are the test's own to press. */
const SPARED = ['Open…', 'Download', 'Undo', 'Redo'];

/** The middle of each such element that a pointer can reach. */
const spotsOf = (selector) =>
  page.locator(selector).evaluateAll(
    (all, spared) =>
      all.flatMap((element) => {
        const { left, top, width, height } = element.getBoundingClientRect();
        const spot = { x: left + width / 2, y: top + height / 2 };
        const isOnTop = element.contains(document.elementFromPoint(spot.x, spot.y));
        return isOnTop && !spared.includes(element.textContent) ? [spot] : [];
      }),
    SPARED,
  );

function userWith(dice) {
  const pick = (list) => list[Math.floor(roll(dice, 0, list.length))];
  const spot = async (selector) => pick(await spotsOf(selector)) ?? { x: 600, y: 300 };
  const click = async (selector) => {
    const { x, y } = await spot(selector);
    await page.mouse.click(x, y);
  };
  const dragBetween = async (from, to) => {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 2 });
    await page.mouse.up();
  };
  const moves = [
    () => click('.name, .label, .frame span'),
    () => click('.name, .label, .frame span'),
    () => click('.toolbar button:enabled'),
    () => click('.inspector :is(button, input):enabled'),
    () => click('.scene-panel :is(button, input), .verdict button, .problems button'),
    () => page.keyboard.press(pick(KEYS)),
    async () => dragBetween(await spot('.port'), await spot('.name')),
    async () =>
      dragBetween(await spot('.name'), { x: roll(dice, 350, 950), y: roll(dice, 150, 600) }),
    async () => {
      await click('.inspector textarea:enabled');
      await page.keyboard.type(pick(WORDS) + pick(['', '\n']));
    },
    async () => {
      await click('.cm-line');
      await page.keyboard.type(pick([' ', ' ', 'x']));
      // A broken text disables the forms, which would leave little to do for long.
      if (await button('Return to it').count()) await button('Return to it').click();
    },
  ];
  return () => pick(moves)();
}

/** Those of `wanted` that `list` does not have in the same order. */
function missingFrom(list, wanted) {
  let from = 0;
  return wanted.filter((item) => {
    const index = list.indexOf(item, from);
    from = Math.max(index, from);
    return index < 0;
  });
}

test.each([
  { scenario: 'own', sheet: 'chart', seed: 1 },
  { scenario: 'guards', sheet: 'guard', seed: 2 },
])(
  'random use of $scenario logs no error, and Undo leads back to each chart',
  { timeout: 600_000 },
  async ({ scenario, sheet, seed }) => {
    const move = userWith({ seed: Number(process.env.SEED ?? seed) });
    await openPaused(scenario);
    await addState('first');

    for (let round = 0; round < ROUNDS; round++) {
      const charts = [await storedText(sheet)];
      for (let count = 0; count < MOVES; count++) {
        await move();
        await page.locator('.diagram[aria-busy="false"]').waitFor();
        // Keystrokes in quick succession are undone as one, so only finished texts count.
        if (!(await page.locator('.text-panel:focus-within').count()))
          charts.unshift(await storedText(sheet));
      }
      await button('Restart').click();

      const undone = [await storedText(sheet)];
      while (await button('Undo').isEnabled()) {
        await page.keyboard.press('ControlOrMeta+z');
        undone.push(await storedText(sheet));
      }
      expect(new Set(charts).size).toBeGreaterThan(3);
      expect(missingFrom(undone, charts)).toEqual([]);

      while (await button('Redo').isEnabled()) await page.keyboard.press('ControlOrMeta+Shift+z');
      await reload();
      expect(await storedText(sheet)).toBe(undone[0]);
    }
  },
);
