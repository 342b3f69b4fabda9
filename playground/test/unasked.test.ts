// An edit changes what it was asked to, and nothing else.
import { expect, test } from 'vitest';
import {
  active,
  button,
  centreOf,
  chart,
  drag,
  dragEdge,
  enter,
  field,
  laidOut,
  link,
  openChart,
  openPaused,
  page,
  picture,
  problemsText,
  region,
  select,
  selectRule,
  state,
  step,
  textOf,
  traceText,
} from './support/browser';
import { seesaw } from './support/charts';

async function rename(from: string, to: string) {
  await select(from);
  await enter('Name', to);
  await laidOut();
}

const jumpFrom = (to: string) => ({ rules: [{ event: 'go', to }] });
const twoRegions = (first: string, second: string) => ({
  children: [seesaw('stand', first, 'tip'), seesaw('aim', second, 'tap')],
});
const jumpOfShut = async () => (await chart()).states.shut.rules?.[0].to;

test('a name that would make a jump mean two states is refused', async () => {
  await openChart({ shut: jumpFrom('open/idle'), open: twoRegions('walk', 'idle') });

  await rename('walk', 'idle');
  await enter('Name', 'rest');
  expect(await jumpOfShut()).toBe('open/idle');

  await enter('Name', 'idle');
  expect(await textOf('alert')).toContain('A rule jumps to open/idle');
});

test('deleting one of two namesakes leaves the jump, and new states have names of their own', async () => {
  await openChart({ shut: jumpFrom('open/idle'), open: twoRegions('idle', 'idle') });
  await state('idle').first().locator('.name').click();
  await page.keyboard.press('Delete');
  expect(await jumpOfShut()).toBe('open/idle');

  for (let count = 0; count < 2; count++) {
    await select('shut');
    await button('+ Sub-machine').click();
  }
  const { children } = (await chart()).states.shut;
  expect(children.map(({ initial }) => initial)).toEqual(['state1', 'state2']);
});

test("a jump's pill stays where it was put, and a slash in a name breaks no jump", async () => {
  await openChart({ shut: jumpFrom('open/up'), open: { children: [seesaw('up', 'down', 'tip')] } });
  const pill = page.locator('[data-kind="jump"]');
  const placeOfPill = () => pill.evaluate((box) => box.parentElement.style.transform);
  const [laid, { x, y }] = [await placeOfPill(), await centreOf(pill)];
  await drag(pill, { x: x - 60, y: y + 90 });
  await expect.poll(placeOfPill).not.toBe(laid);
  await laidOut();
  const place = await placeOfPill();

  await rename('up', 'high');
  expect(await placeOfPill()).toBe(place);

  await rename('open', 'walk/run');
  expect(await link('on go').count()).toBe(1);
  await rename('walk/run', 'move');
  expect(await jumpOfShut()).toBe('move/high');
  expect(await placeOfPill()).toBe(place);
});

test('deep history and the trace follow renames, also while the chart has a fault', async () => {
  const game = { children: [seesaw('up', 'down', 'tip')] };
  await openChart({
    on: {
      children: [{ initial: 'game', history: 'deep', states: { game } }],
      rules: [{ event: 'flip', to: 'off' }],
    },
    off: { rules: [{ event: 'flip', to: 'on' }] },
  });
  for (const event of ['tip', 'flip']) await button(event).click();

  await rename('down', 'low');
  await rename('game', 'match');
  await button('flip').click();
  await expect.poll(async () => (await active()).length).toBe(3);
  expect(await active()).toEqual(['on', 'match', 'low']);
  expect(await traceText()).not.toMatch(/game|down/);

  await page.locator('.frame span').first().click();
  await button('+ Entry rule').click();
  await rename('low', 'deep');
  await rename('up', 'low');
  await button('+ State').click();
  await page.locator('.frame span').first().click();
  await field('Remove entry rule').click();
  await laidOut();
  expect(await active()).toEqual(['on', 'match', 'deep']);
});

test('the trace names an exit and a refused state as they are called now', async () => {
  const child = { ...seesaw('up', 'down', 'tip'), exits: { down: 'after' } };
  await openChart({ '*': jumpFrom('after'), busy: { children: [child] }, after: {} });
  for (const event of ['tip', 'go']) await button(event).click();
  expect(await traceText()).toMatch(/already in "after".*down/s);

  await rename('down', 'low');
  await rename('after', 'later');
  await rename('busy', 'working');

  expect(await traceText()).not.toMatch(/down|after|busy/);
});

test("Student's scene lights a renamed state", async () => {
  await openPaused('student');
  const [room, place] = await active();
  const litPixels = () =>
    page.locator('canvas').evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const isGreen = (at) => data[at] === 0x33 && data[at + 1] === 0xcc && data[at + 3] === 255;
      return data.filter((_, at) => at % 4 === 0 && isGreen(at)).length;
    });
  const [before, lit] = [await picture(), await litPixels()];
  expect([room, place, lit > 50]).toEqual(['recover', 'rest', true]);

  await select('rest');
  await enter('Name', 'nap');
  await expect.poll(picture).not.toBe(before);

  expect(await litPixels()).toBe(lit);
});

test('a death rule moves no input when its kind changes', async () => {
  await openChart({ '*': { rules: [{ when: 'health <= 0', to: 'dead' }] }, alive: {}, dead: {} });
  const health = () => page.getByRole('slider', { name: 'health' }).inputValue();
  const before = await health();

  await selectRule('health <= 0');
  await button('On event').click();
  await enter('Event', 'hit');
  await button('hit').waitFor();

  expect(await health()).toBe(before);
});

test('a death rule from an ordinary state does not kill at once, nor as an event rule', async () => {
  await openChart({ alive: {}, dead: {} });
  await dragEdge('alive', 'dead');
  await button('When').click();
  await enter('Condition', 'health <= 0');
  await step(2);

  expect(await active()).toEqual(['alive']);

  await button('On event').click();
  await enter('Event', 'hit');
  await button('hit').click();
  expect(await active()).toEqual(['alive']);
});

test('an exit from the initial state is marked, and its edge opens its form', async () => {
  await openChart({ busy: {}, done: {}, other: {} });
  await select('busy');
  await button('+ Sub-machine').click();
  await dragEdge('state1', 'done');
  await select('other');
  await selectRule('exit state1');

  expect(await region('Inspector').innerText()).toContain('Exit from busy');
  expect(await problemsText()).toContain('ends as soon as it begins');
  await field('Exits to').selectOption('other');
  expect((await chart()).states.busy.children[0].exits).toEqual({ state1: 'other' });
});

test("a timer's seconds come back with After, and bad ones are refused in the form's words", async () => {
  const timer = { after: 2.5, if: 'Ready', to: 'b', reenter: true };
  await openChart({ a: { rules: [timer] }, b: {} });
  const rule = async () => (await chart()).states.a.rules[0];
  await selectRule('after 2.5 s (Ready)');

  await button('When').click();
  expect(await page.locator('body').innerText()).toContain('no place for: after 2.5 s');
  await button('After').click();
  expect(await rule()).toEqual(timer);

  await button('When').click();
  await enter('Condition', 'Set');
  await button('After').click();
  expect(await rule()).toEqual({ ...timer, if: 'Set' });

  await enter('Seconds', 'soon');
  expect(await textOf('alert')).toContain('Seconds takes a number');
});

test('keys look through a list, and only Enter chooses', async () => {
  await openChart({ a: {}, b: {} });
  await select('a');
  const press = async (...keys: string[]) => {
    await field('Add a rule').focus();
    for (const key of keys) await page.keyboard.press(key, { delay: 100 });
  };

  await press('ArrowDown', 'Escape');
  await press('b', 'Escape');
  await press('ArrowDown', 'ArrowDown', 'Escape');
  expect((await chart()).states.a).toEqual({});

  await press('ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter');
  expect((await chart()).states.a.rules).toEqual([{ event: 'next', to: 'b' }]);
});
