import { expect, test } from 'vitest';
import {
  active,
  addState,
  button,
  enter,
  field,
  isFocused,
  isReadable,
  link,
  nudge,
  open,
  openChart,
  openFile,
  openPaused,
  page,
  playUntil,
  region,
  select,
  selectRule,
  state,
  step,
  textOf,
  timeline,
  traceText,
  typeOverWord,
  useDevice,
} from './support/browser';
import { seesaw, sixtyStates } from './support/charts';

const SIXTY = JSON.stringify({ version: 1, initial: 'room0', states: sixtyStates() }, null, 2);
const nameOf = (name) => state(name).locator('.name');
const cursorLine = () => page.locator('.cm-activeLine').innerText();

test('60 states are drawn, with a sign of work until then', async () => {
  await openPaused('own');
  const sign = page.getByText('Laying out…').waitFor({ state: 'attached' });

  await openFile('sixty.json', SIXTY);
  await sign;
  await state('room59').waitFor();

  expect(await page.locator('[data-link]').count()).toBe(100);
  await expect.poll(() => isReadable(nameOf('room0'))).toBe(true);
});

test('a layout is dropped when its chart changes', async () => {
  await openPaused('own');
  const workerEnded = new Promise((resolve) => page.workers()[0].on('close', resolve));
  const room = (index) => `room${index % 500}`;
  const sections = Array.from(
    { length: 500 },
    (_, index) => `[${room(index)}]\nA > ${room(index + 1)}\nB > ${room(index * 7 + 3)}\n`,
  );
  await openFile('maze.txt', sections.join(''));
  await page.getByRole('status').waitFor();

  await page.keyboard.press('ControlOrMeta+z');
  await addState('ajar');

  await workerEnded;
  expect(await page.locator('[data-state]').count()).toBe(3);
});

test('the list of states and the search in the text each lead to a state', async () => {
  await openChart(sixtyStates());

  await button('room41').click();
  await expect.poll(() => isReadable(nameOf('room41'))).toBe(true);
  await button('Find').click();
  await page.keyboard.type('"room57": {\n');

  expect(await cursorLine()).toContain('"room57"');
});

test('a click on a syntax error leads to its line', async () => {
  await openPaused('guards');
  await typeOverWord('NoHealth', 'x" oops');
  await page.keyboard.press('ControlOrMeta+End');

  await page.getByRole('list', { name: 'Problems' }).getByRole('button').click();

  expect(await cursorLine()).toContain('oops');
});

test('an opened chart does not keep the old zoom', async () => {
  await openPaused('own');
  await state('open').hover();
  await page.mouse.wheel(0, 2000);
  await expect.poll(() => isReadable(nameOf('open'))).toBe(false);

  await openFile('other.txt', '[near]\nGone > far\n[far]\n');

  await expect.poll(() => isReadable(nameOf('far'))).toBe(true);
});

test("every condition of the Student's can be read, and none covers a name", async () => {
  await openPaused('student');
  await button('Editor').click();
  expect(await region('Inspector').count()).toBe(0);

  const covered = await page.evaluate(() => {
    const rects = (selector) =>
      [...document.querySelectorAll(selector)].map((it) => it.getBoundingClientRect());
    const meet = (a, b) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return rects('.label').filter((label) => rects('.name').some((name) => meet(label, name)));
  });
  const shown = await page.locator('.link').evaluateAll((links) =>
    links.map((it) => ({
      words: it.dataset.link,
      label: [...it.querySelectorAll('text')].map((line) => line.textContent).join(' '),
    })),
  );

  expect(covered).toEqual([]);
  expect(shown.filter(({ words, label }) => !label.endsWith(words))).toEqual([]);
  await expect.poll(() => isReadable(nameOf('rest'))).toBe(true);
  expect(await isReadable(link('energy > 8 && hunger > 8').locator('text').first())).toBe(true);
});

test('a long condition is whole in its field', async () => {
  await openPaused('own');
  await selectRule('weight > 20 && !Locked');

  await enter('Condition', 'weight > 20 && !Locked && max(wind, rain, hail, snow) < 3 && !Jammed');

  const hidden = await field('Condition').evaluate(
    (it) => it.scrollWidth - it.clientWidth + (it.scrollHeight - it.clientHeight),
  );
  expect(hidden).toBe(0);
});

test('opposite edges of a sub-machine stay apart when a state is dragged', async () => {
  await openPaused('student');
  await button('Fit').click();
  await nudge('eat', 12, 8);

  const middleOf = (words) =>
    link(words)
      .locator('.line')
      .evaluate((line) => {
        const { x, y } = line.getPointAtLength(line.getTotalLength() / 2);
        return { x, y };
      });
  const there = await middleOf('energy > 8 && hunger > 8');
  const back = await middleOf('hunger < 1 && energy < 8');

  expect(Math.hypot(there.x - back.x, there.y - back.y)).toBeGreaterThan(15);
});

test('at 800 px, scene and diagram are seen together, and the wheel scrolls the page', async () => {
  await useDevice({ viewport: { width: 800, height: 720 } });
  await open('guards');

  for (const part of [page.locator('canvas'), page.locator('.diagram')]) {
    const { y, height } = await part.boundingBox();
    expect(y + height).toBeLessThan(720);
  }
  await state('Pursuit').hover();
  await page.mouse.wheel(0, 300);

  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
});

test("the Player's diagram names its regions, and shows the way out of attack", async () => {
  await open('player');

  expect(await page.locator('.frame').allInnerTexts()).toEqual(['motion', 'form · history']);
  expect(await link('after its steps').count()).toBe(2);
});

test('the trace gives whole causes, with their units and conditions', async () => {
  const condition = 'time >= 0 || max(wind, rain, hail, snow, sleet, thunder) < 3';
  await openChart({
    a: { rules: [{ after: 0.01, to: 'b' }] },
    b: { rules: [{ when: condition, label: 'calm', to: 'c' }] },
    c: {},
  });

  await step(2);

  expect(await traceText()).toMatch(/0\.02 s\s+a → b\s+after 0\.01 s/);
  expect(await traceText()).toContain(`calm: ${condition}`);
  expect(await traceText()).toMatch(/a\s+it begins here/);
  const isCut = (all) => all.some((it) => it.scrollWidth > it.clientWidth);
  expect(await region('Trace').locator('li span').evaluateAll(isCut)).toBe(false);
});

test('the trace tells which of two exits to one state was taken', async () => {
  const states = { busy: { rules: [{ after: 0.01, to: 'lost' }] }, won: {}, lost: {} };
  const child = { initial: 'busy', exits: { won: 'b', lost: 'b' }, states };
  await openChart({ a: { children: [child] }, b: {} });

  await step(2);

  expect(await traceText()).toMatch(/a → b\s+its sub-machine reaches lost/);
});

test('the explanation names the part of a condition that fails', async () => {
  const rules = [
    { when: 'heat < 5 && Plugged', label: 'ready', to: 'b' },
    { after: 4, to: 'b' },
  ];
  await openChart({ a: { rules }, b: {} });

  await select('b');

  expect(await textOf('note')).toContain('heat < 5 holds (heat is 0)');
  expect(await textOf('note')).toContain('Plugged fails');
  expect(await textOf('note')).toContain('its timer of 4 s has 4 s left');
});

test('the explanation is true of a stopped machine, and of a pill', async () => {
  await openPaused('guards');
  await page.locator('.pill').click();
  expect(await textOf('note')).toContain('the state that this machine began in');

  await selectRule('NoHealth');
  await enter('Condition', 'health > 0');
  await step();
  await select('Dead');

  expect(await textOf('note')).toContain('It has stopped in "Dead"');
});

test('the Student has gone to study within five seconds', async () => {
  await openPaused('student');

  await playUntil(300);
  await timeline().fill('300');

  expect(await traceText()).toContain('recover → study');
});

test('a state is reached, explained and deleted, and the scene paused, by keys alone', async () => {
  await openChart(seesaw('up', 'down', 'tip').states);
  await page.keyboard.press('p');
  await button('Pause').waitFor();

  for (let tabs = 0; tabs < 40 && !(await isFocused(state('down'))); tabs++)
    await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  expect(await textOf('note')).toContain('up → down');
  await page.keyboard.press('Delete');

  await state('down').waitFor({ state: 'detached' });
});

test('↓ in the Speed menu changes the speed, and does not dash', async () => {
  await openPaused('player');

  await page.getByLabel('Speed').press('ArrowDown');
  await step();

  expect(await page.getByLabel('Speed').inputValue()).toBe('2');
  expect(await active()).toContain('idle');
});
