// What becomes of the work on a connected game's chart.
import { beforeEach, expect, test } from 'vitest';
import { roll } from '../../examples/shared/random';
import {
  active,
  addState,
  button,
  chart,
  downloaded,
  enter,
  laidOut,
  link,
  nudge,
  page,
  placeOf,
  problemsText,
  reload,
  select,
  state,
  switchTab,
  textOf,
  traceText,
  typeOverWord,
  useDevice,
} from './support/browser';
import {
  TWO_DOORS,
  changeEvent,
  chartText,
  chooseEarlier,
  chooseMachine,
  eventIn,
  running,
  verdict,
} from './support/doors';
import { followPopup, openGame } from './support/game';

const notices = () => page.locator('.notice').count();

beforeEach(() => useDevice());

async function reopenWindow(game) {
  await (await switchTab(game)).close();
  await followPopup(() => game.evaluate('link.open()'));
}

async function restartWith(game, text: string) {
  await game.evaluate((it) => (sessionStorage.chart = it), text);
  await game.reload();
}

test.each([
  { way: 'reloaded', again: reload },
  { way: 'opened again', again: reopenWindow },
])('an edit outlasts a window that is $way, and then a reloaded game', async ({ again }) => {
  const game = await openGame(TWO_DOORS);
  await changeEvent('push', 'kick');
  await expect.poll(() => eventIn(game)).toBe('kick');

  await again(game);
  await game.reload();
  await expect.poll(() => textOf('status')).toContain('under Earlier charts');
  await chooseEarlier();

  await expect.poll(() => eventIn(game)).toBe('kick');
});

test('an edit that is faulty, or made out of reach, stays until it is applied', async () => {
  const game = await openGame(TWO_DOORS);
  await typeOverWord('event', 'when');
  await chooseMachine('gate');
  await chooseMachine('door');
  expect(await chartText()).toContain('"when"');
  await expect.poll(problemsText).toContain('unknown input "push"');
  await button('Undo').click();

  await game.evaluate(`link.remove('door')`);
  await expect.poll(verdict).toContain('Out of reach');
  await changeEvent('push', 'kick');
  await game.evaluate(`link.add('door', machines.door)`);
  await expect.poll(verdict).toContain('Not applied yet');
  expect(await eventIn(game)).toBe('push');
  await button('Apply').click();

  await running();
  expect(await eventIn(game)).toBe('kick');
});

test('"Running" waits for the game, and a chart that failed once can be sent again', async () => {
  const game = await openGame(TWO_DOORS);
  await game.evaluate(`console.error = () => {};
    trouble = () => new Promise((_, reject) => (window.fail = reject)); 0`);

  await changeEvent('push', 'kick');
  await game.waitForFunction('window.fail');
  expect(await verdict()).toContain('Waiting for the game');
  await game.evaluate(`trouble = undefined; fail(new Error('not now'))`);
  await expect.poll(problemsText).toContain('failed to load');
  await button('Send again').click();
  await running();
  expect(await eventIn(game)).toBe('kick');

  await game.evaluate(`link.remove('door')`);
  await expect.poll(verdict).toContain('Out of reach');
  await button('Undo').click();
  await game.evaluate(`link.add('door', machines.door)`);
  await expect.poll(verdict).toContain('Not applied yet');
});

test('a refused edit keeps its mark over a reload, until the game takes it', async () => {
  const game = await openGame(TWO_DOORS);
  await game.evaluate(`console.error = () => {}; trouble = () => Promise.reject(new Error()); 0`);
  await changeEvent('push', 'kick');
  await expect.poll(problemsText).toContain('failed to load');

  await reload();

  await expect.poll(verdict).toContain('The last good chart is running');
  expect(await problemsText()).toContain('failed to load');
  await game.evaluate('trouble = undefined');
  await button('Send again').click();
  await running();
  expect(await eventIn(game)).toBe('kick');
  expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain('refusal');
});

test('a window that is reloaded during a slow edit shows the chart that the game ends with', async () => {
  const game = await openGame(TWO_DOORS);
  await game.evaluate('trouble = () => new Promise((resolve) => (window.finish = resolve)); 0');
  await changeEvent('push', 'kick');
  await game.waitForFunction('window.finish');
  await reload();
  await link('on push').waitFor();

  await game.evaluate('finish()');

  await expect.poll(chartText).toContain('kick');
  await running();
  expect(await eventIn(game)).toBe('kick');
  expect(await notices()).toBe(0);
});

test('a game that loads a download has its layout, and is not said to run another', async () => {
  const game = await openGame(TWO_DOORS);
  await changeEvent('push', 'kick');
  await nudge('open', 70, 30);
  const [file, place] = [await downloaded(), await placeOf('open')];
  await game.reload();
  await page.getByRole('status').waitFor();

  await restartWith(game, file);
  await link('on kick').waitFor();
  expect(await notices()).toBe(0);
  expect(await chartText()).not.toContain('layout');

  await page.evaluate(() => localStorage.clear());
  await reload();
  expect(await placeOf('open')).toBe(place);
  expect(await downloaded()).toBe(file);

  await nudge('open', -30, 30);
  const moved = await downloaded();
  await game.reload();
  await reload();
  expect(await downloaded()).toBe(moved);
});

test("with the game's tab closed, a reloaded window still has the work", async () => {
  const game = await openGame(TWO_DOORS);
  await changeEvent('push', 'kick');
  await running();
  await game.reload();
  await link('on push').waitFor();
  await changeEvent('push', 'knock');
  await chooseMachine('gate');
  await game.close();

  await reload();
  await chooseMachine('door');
  expect((await chart()).states.shut.rules[0].event).toBe('knock');
  await chooseEarlier();

  expect((await chart()).states.shut.rules[0].event).toBe('kick');
  expect(await verdict()).not.toBe('Running');
});

test('the active state runs on under its new name', async () => {
  const game = await openGame(TWO_DOORS);
  await game.evaluate(`send(door, 'push'); door.update(2)`);

  await select('open');
  await enter('Name', 'ajar');
  await game.waitForFunction('charts.door.states.ajar');
  await game.evaluate('door.update(1)');

  expect(await game.evaluate('[door.state, door.time]')).toEqual(['ajar', 3]);
  await expect.poll(active).toEqual(['ajar']);
  await expect.poll(traceText).toContain('shut → ajar');
  expect(await traceText()).not.toContain('shut → open');
});

test('no applied edit is lost among reloads, a second tab and switches of machine', async () => {
  const dice = { seed: Number(process.env.SEED ?? 7) };
  const pick = (items) => items[Math.floor(roll(dice, 0, items.length))];
  const game = await openGame(TWO_DOORS);
  const tabs = [{ game, window: page, machine: 'door' }];
  await switchTab();
  tabs.push({
    game: await followPopup(() => page.goto(game.url())),
    window: page,
    machine: 'door',
  });
  const applied = [];
  async function reloadGame(tab) {
    await tab.game.reload();
    await tab.game.waitForFunction(`window.link?.status === 'up'`);
    await tab.game.evaluate(() => new Promise(requestAnimationFrame));
    await expect.poll(() => page.locator('[data-state^=mark]').count()).toBe(0);
  }
  async function edit(tab) {
    const mark = `mark${applied.length}`;
    await addState(mark);
    await tab.game.waitForFunction(`charts.${tab.machine}.states.${mark}`);
    applied.push({ mark, machine: tab.machine });
  }
  const switchMachine = (tab) =>
    chooseMachine((tab.machine = tab.machine === 'door' ? 'gate' : 'door'));
  const deeds = [edit, edit, reload, reloadGame, switchMachine];

  for (let turn = 0; turn < 25; turn++) {
    const tab = pick(tabs);
    await switchTab(tab.window);
    await pick(deeds)(tab);
    await running();
  }
  // With both games begun again, and each machine looked at, nothing of it is running.
  for (const tab of tabs) {
    await switchTab(tab.window);
    await reloadGame(tab);
    await switchMachine(tab);
    await state('shut').waitFor();
    await laidOut();
  }

  const stored = await page.evaluate(() => Object.entries(localStorage));
  const isEarlier = ({ mark, machine }) =>
    stored.some(
      ([key, value]) =>
        key.endsWith(machine) &&
        JSON.parse(value).earlier?.some(({ version }) => version.text.includes(`"${mark}"`)),
    );
  expect(applied.length).toBeGreaterThan(3);
  expect(applied.filter((it) => !isEarlier(it))).toEqual([]);
});
