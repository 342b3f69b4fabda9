import { parseChart } from 'enum-fsm/chart';
import { expect, test } from 'vitest';
import {
  active,
  addState,
  button,
  chart,
  download,
  downloaded,
  dragEdge,
  enter,
  laidOut,
  link,
  nudge,
  openChart,
  openFile,
  openPaused,
  page,
  placeOf,
  problemsText,
  reload,
  select,
  selectRule,
  state,
  step,
  storedText,
  switchTab,
  textOf,
  timeline,
  traceText,
  typeOverWord,
} from './support/browser';
import { seesaw } from './support/charts';

const fillStorage = () =>
  page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2)
      try {
        localStorage.setItem(`ballast ${size}`, 'x'.repeat(size));
      } catch {
        // It does not fit, so a smaller piece is next.
      }
  });

async function chooseLatestEarlierChart() {
  await page.getByLabel('Earlier charts').selectOption({ index: 1 });
  await laidOut();
}

test('tabs follow each other', async () => {
  await openPaused('guards');
  const first = await switchTab();
  await openPaused('guards');
  const second = await switchTab(first);
  await addState('Nap');

  await switchTab(second);
  await nudge('Dead', -60, 10);
  const moved = await placeOf('Dead');
  await switchTab(first);
  await reload();

  expect(await state('Nap').count()).toBe(1);
  expect(await placeOf('Dead')).toBe(moved);
});

test('a file keeps its layout, its name and its $schema', async () => {
  await openChart({ 'a/b': {}, c: { children: [seesaw('up', 'down', 'tip')] } }, { $schema: 'x' });
  await nudge('a/b', -40, 60);
  await nudge('down', 50, 30);
  const places = [await placeOf('a/b'), await placeOf('down')];

  const { name, text } = await download();
  await button('Reset').click();
  await openFile(name, text);
  await state('down').waitFor();
  await laidOut();

  expect([await placeOf('a/b'), await placeOf('down')]).toEqual(places);
  expect(name).toBe('mine.json');
  expect(parseChart(text)).toMatchObject({ $schema: 'x', layout: { '/states/a~1b': {} } });
});

test.each([
  { way: 'Reset', replace: () => button('Reset').click() },
  { way: 'Open', replace: () => openFile('other.txt', '[Idle]\n') },
])('work that $way replaced can be chosen again after a reload', async ({ replace }) => {
  await openPaused('guards');
  await addState('Nap');
  await replace();
  await state('Nap').waitFor({ state: 'detached' });
  await reload();

  await chooseLatestEarlierChart();

  expect(await state('Nap').count()).toBe(1);
});

test('one click returns from spoilt text to the last good chart, after a reload', async () => {
  await openPaused('guards');
  await addState('Nap');
  const good = await downloaded();
  await page.getByLabel('Chart text').click();
  await page.keyboard.type('{{');
  await reload();

  await button('Return to it').click();

  expect(await downloaded()).toBe(good);
});

test.each([
  { fault: 'a misspelt target', typed: 'clsed', message: 'Did you mean "closed"?' },
  { fault: 'broken JSON', typed: 'closed" "', message: 'Line 3' },
])('a downloaded chart with $fault opens, with the fault marked', async ({ typed, message }) => {
  await openPaused('own');
  await nudge('open', 60, 20);
  await typeOverWord('closed', typed);
  const { name, text } = await download();
  const written = await storedText('chart');
  await button('Reset').click();

  await openFile(name, text);

  await expect.poll(problemsText).toContain(message);
  expect(await storedText('chart')).toBe(written);
});

test('the warning about full storage stays when a file is opened', async () => {
  await openPaused('guards');
  await fillStorage();

  await openFile('lazy.txt', '[Idle]\n');
  await state('Dead').waitFor({ state: 'detached' });
  await button('Restart').click();

  expect(await textOf('alert')).toContain('cannot be saved');
});

test("a rule's condition is kept through changes of kind", async () => {
  await openChart({ a: { rules: [{ after: 2, if: 'Ready', to: 'b' }] }, b: {} });
  await selectRule('after 2 s (Ready)');

  await button('On event').click();
  await enter('Event', 'go');

  expect((await chart()).states.a.rules).toEqual([{ event: 'go', if: 'Ready', to: 'b' }]);
});

test('the user is told of cases that another kind of rule has no place for', async () => {
  await openChart({ a: { rules: [{ switch: 'Dial', cases: { x: 'b', y: 'c' } }] }, b: {}, c: {} });
  await selectRule('Dial is x');

  await button('When').click();
  await enter('Condition', 'Ready');

  expect(await textOf('status')).toContain('Dial is y → c');
});

test("the user is told that a table's comments do not come along", async () => {
  await openPaused('guards');

  await openFile('noted.txt', '[Idle] # stands about\n');

  expect(await textOf('status')).toContain('comments');
});

test('the second region keeps its places and its state when the first is deleted', async () => {
  await openChart({ both: { children: [seesaw('a', 'b', 'tip'), seesaw('c', 'd', 'tap')] } });
  await nudge('d', 50, 30);
  await button('tap').click();
  const offsetOfD = async () => {
    const [c, d] = await Promise.all([placeOf('c'), placeOf('d')]);
    const numbers = (place) => place.match(/-?[\d.]+/g).map(Number);
    return numbers(d).map((value, axis) => Math.round(value - numbers(c)[axis]));
  };
  const offset = await offsetOfD();

  await page.locator('.frame span').first().click();
  await page.keyboard.press('Delete');
  await step();
  await laidOut();

  expect(await active()).toEqual(['both', 'd']);
  expect(await offsetOfD()).toEqual(offset);
});

test('a state that is renamed in the text keeps its place', async () => {
  await openChart({ first: {}, lonely: {} });
  await nudge('lonely', 90, 90);
  const place = await placeOf('lonely');

  await typeOverWord('lonely', 'alone');
  await button('Step').click();
  await state('alone').waitFor();

  expect(await placeOf('alone')).toBe(place);
});

test("a new state does not inherit a deleted state's place", async () => {
  await openChart({ first: {}, state1: {} });
  await nudge('state1', 150, 120);
  const place = await placeOf('state1');
  await select('state1');
  await page.keyboard.press('Delete');

  await button('+ State').click();
  await laidOut();

  expect(await placeOf('state1')).not.toBe(place);
});

test('a new state in a layout made by hand stays put when it is connected', async () => {
  await openPaused('guards');
  await nudge('Dead', -60, 10);
  await addState('Nap');
  await laidOut();
  const place = await placeOf('Nap');

  await dragEdge('Attacking', 'Nap');
  await link('on next').waitFor();

  expect(await placeOf('Nap')).toBe(place);
});

test('the active state runs on under its new name, also in the past', async () => {
  await openChart(seesaw('up', 'down', 'tip').states);
  await button('tip').click();
  await step(2);

  await select('down');
  await enter('Name', 'low');
  await step();
  await expect.poll(active).toEqual(['low']);
  await timeline().press('Home');

  expect(await active()).toEqual(['low']);
  expect(await traceText()).toContain('up → low');
});

test('naming a state "default" and on again leaves the Default rules', async () => {
  await openPaused('guards');
  await select('Patrolling');

  await enter('Name', 'default');
  await enter('Name', 'Walking');

  expect((await chart()).states.Pursuit.rules[2]).toEqual({ when: 'LoseTarget', to: 'Default' });
});
