// How a mistake in a chart is marked: as a fault if it stops the chart, and else as a doubt.
import { createFSM } from 'enum-fsm';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { expect, test } from 'vitest';
import {
  addState,
  button,
  enter,
  link,
  openChart,
  openFile,
  openPaused,
  page,
  problemsText,
  reload,
  selectRule,
  state,
  typeOverWord,
} from './support/browser';
import { changeEvent, running, verdict } from './support/doors';

const STOPPED = 'The last good chart is running';
const inputsText = () => page.getByRole('group', { name: 'Inputs' }).innerText();
const apply = () => page.keyboard.press('ControlOrMeta+Enter');

/** What a game that has the input `hp` says to a table. */
function refusalOf(table: string) {
  try {
    loadChart(createFSM(), parseTable(table), { inputs: { hp: () => 1 } });
  } catch (error) {
    return error.problems[0].message;
  }
  throw new Error('A game takes this table.');
}

test.each(['afer 4', 'hp 10', 'hp ≤ 5', 'onn hit'])(
  'a table with "%s > A" has the fault that a game finds in it',
  async (cause) => {
    const table = `initial = B\n[B]\n${cause} > A\n[A]`;
    await openPaused('own');

    await openFile('mine.txt', table);

    await expect.poll(verdict).toContain(STOPPED);
    expect(await problemsText()).toContain(refusalOf(table));
    expect(await link(cause).getAttribute('aria-invalid')).toBe('true');
    expect(await inputsText()).not.toContain(cause);
  },
);

test('a typed condition is marked if a game would refuse it, and runs if not', async () => {
  await openChart({ B: { rules: [{ when: 'hp', to: 'A' }] }, A: {} });
  await selectRule('hp');

  for (const condition of ['hp - 1', 'hp.max', 'hp?', 'hp ≠ 5', 'hp is 5', 'not hp', 'true']) {
    await enter('Condition', condition);
    await expect.poll(verdict).toContain(STOPPED);
    expect(await problemsText()).toContain(refusalOf(`[A]\n${condition} > A`));

    await enter('Condition', '体力_2');
    await running();
  }
});

test('an event without a name is a fault', async () => {
  await openPaused('own');

  await changeEvent('slam', ' ');

  await expect.poll(verdict).toContain(STOPPED);
  expect(await problemsText()).toContain('This rule has no event yet');
  expect(await button('slam').count()).toBe(1);
});

test('an action without a name is a fault', async () => {
  await openPaused('own');

  await typeOverWord('Chime', ' ');
  await apply();

  await expect.poll(verdict).toContain(STOPPED);
  expect(await problemsText()).toContain('unknown action');
});

test('of two spellings the new one is doubted, for as long as both are there', async () => {
  const doubt = 'Line 9: "weigth" is an input of its own. Did you mean "weight"?';
  await openPaused('own');

  await typeOverWord('weight', 'weigth');
  await expect.poll(problemsText).toBe(doubt);
  await apply();
  await running();
  await addState('ajar');
  await typeOverWord('version', 'broken');
  await button('Return to it').click();
  await reload();

  expect(await problemsText()).toBe(doubt);
  expect(await inputsText()).toContain('Did you mean weight?');

  await typeOverWord('weight', 'weigth');
  await apply();
  await expect.poll(inputsText).not.toContain('weight');
  await button('Undo').click();
  await expect.poll(problemsText).toBe(doubt);
});

test('a doubt is drawn in the colour of a warning, and only a fault in red', async () => {
  const colourOf = (name: string) =>
    page.evaluate((it) => {
      const { style } = new Option();
      style.color = getComputedStyle(document.body).getPropertyValue(it);
      return style.color;
    }, name);
  const marks = async () => [
    await state('shut').evaluate((box) => getComputedStyle(box).outlineColor),
    await page.locator('.link rect').evaluate((label) => getComputedStyle(label).stroke),
  ];
  await openChart({ shut: { color: 'gren', rules: [{ when: 'tiem > 2', to: 'open' }] }, open: {} });
  const [warning, red] = [await colourOf('--warn'), await colourOf('--danger')];

  expect(await marks()).toEqual([warning, warning]);
  expect(await page.locator('.diagram [aria-invalid]').count()).toBe(0);

  await selectRule('tiem > 2');
  await enter('Condition', 'tiem > 2 && true');

  await expect.poll(marks).toEqual([warning, red]);
});
