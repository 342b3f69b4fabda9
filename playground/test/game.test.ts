// A game on one origin, and the playground that it opens on another.
import { beforeEach, describe, expect, test } from 'vitest';
import {
  active,
  address,
  button,
  dragEdge,
  enter,
  laidOut,
  link,
  page,
  problemsText,
  region,
  reload,
  select,
  selectRule,
  state,
  switchTab,
  textOf,
  traceText,
  typeOverWord,
  useDevice,
} from './support/browser';
import { codeUnder, followPopup, openGame, serve } from './support/game';

const status = () => page.getByLabel('Link', { exact: true }).innerText();
const machines = () => region('Machines').getByRole('button').allInnerTexts();

// These tests close their pages, and one changes how a page opens windows.
beforeEach(() => useDevice());

describe('the Phaser recipe', () => {
  // The player is listed twice: as it is written in code, and with a chart that adds a rule to it.
  const script = () => `${codeUnder('Phaser', 'recipes.md')}
    import { loadChart } from 'enum-fsm/chart';
    import { connect } from 'enum-fsm/inspect';
    game.events.once('poststep', function join() {
      const { player } = game.scene.scenes[0];
      if (!player) return game.events.once('poststep', join);
      const chart = {
        version: 1,
        states: { idle: { rules: [{ event: 'hop', to: 'dash' }] }, run: {}, dash: {} },
      };
      const onEdit = (edited) => loadChart(player, edited);
      onEdit(chart);
      window.changes = [];
      player.onChange((to) => changes.push(to));
      connect({ player, tuned: { machine: player, chart, onEdit } }, { url: PLAYGROUND });
    });`;

  test('lights its states as it is played, and is traced and explained', async () => {
    const game = await openGame(script());
    await expect.poll(active).toEqual(['idle']);

    await game.keyboard.down('ArrowRight');
    await expect.poll(active).toEqual(['run']);
    await game.keyboard.press('Space');
    await expect.poll(traceText).toMatch(/dash → run\s+after 0.2 s.*run → dash\s+on dash/s);
    await select('dash');

    await expect.poll(() => textOf('note')).toContain('the event "dash"');
    expect(await region('Inspector').count()).toBe(0);
  });

  test('obeys an edit of its chart, and has a bad one marked', async () => {
    const game = await openGame(script());
    await button('tuned').click();

    await selectRule('on hop');
    await enter('Event', 'dash');
    await link('on dash').waitFor();
    await typeOverWord('event', 'when');
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect.poll(problemsText).toMatch(/^Line \d+: unknown input "dash"/);
    await game.keyboard.press('Space');

    await expect.poll(() => game.evaluate('changes')).toContain('dash');
    expect(await region('Text').innerText()).toContain('The last good chart is running');
  });
});

test("the manual's lines give a machine to watch, and one to edit", async () => {
  const code = codeUnder('Your own game', 'playground.md');
  await openGame(code.replace("'http://localhost:5173'", 'PLAYGROUND'));
  await expect.poll(active).toEqual(['idle']);

  await button('boss').click();
  await select('angry');

  await expect.poll(() => textOf('note')).toContain('the event "hit"');
  expect(await region('Text').innerText()).toContain('Running');
});

const DOORS = `
  import { defineFSM } from 'enum-fsm';
  import { loadChart } from 'enum-fsm/chart';
  import { connect } from 'enum-fsm/inspect';
  import { nest, stateOf } from 'enum-fsm/nest';
  import { rules, send } from 'enum-fsm/rules';

  const chart = {
    version: 1,
    initial: 'shut',
    states: { shut: { rules: [{ event: 'push', to: 'open' }] }, open: {} },
  };
  const doors = defineFSM();
  loadChart(doors, chart);
  const door = doors.spawn().start();
  const edits = [];
  const onEdit = (edited) => {
    loadChart(doors, edited);
    edits.push(edited);
  };

  const bosses = defineFSM({ initial: 0, states: { Calm: 0, Angry: 1 } });
  const arms = defineFSM({ initial: 0, states: { Swing: 0, '<img src=x>': 1 } });
  nest(bosses, 1, arms);
  rules(bosses).onEvent(0, 'parry', stateOf(arms, 1));
  const boss = bosses.spawn().start();

  const link = connect({ door: { machine: door, chart, onEdit }, boss }, { url: PLAYGROUND });
  Object.assign(window, { link, door, boss, send, edits });`;

test('shows numeric states by name, through a jump, and names as text', async () => {
  const game = await openGame(DOORS);
  await game.evaluate(`link.add('<b>boss</b>', boss)`);
  await button('<b>boss</b>').click();
  await state('Calm').waitFor();

  await game.evaluate(`send(boss, 'parry')`);

  await expect.poll(active).toEqual(['Angry', '<img src=x>']);
  expect(await traceText()).toMatch(/Calm → Angry\s+on parry/);
});

test('sends a rule that is drawn in the diagram, and takes it back on undo', async () => {
  const game = await openGame(DOORS);
  const rulesOfOpen = () => game.evaluate('edits.map(({ states }) => states.open.rules)');

  await dragEdge('open', 'shut');
  await button('Undo').click();

  await expect.poll(rulesOfOpen).toEqual([[{ event: 'next', to: 'shut' }], undefined]);
});

test('follows a game that spawns a crowd and ends the chosen machine', async () => {
  const game = await openGame(DOORS);

  await game.evaluate(`for (let n = 0; n < 1000; n++) link.add('bat ' + n, boss)`);
  await game.evaluate(`link.remove('door')`);
  await page.getByLabel('Find a machine').fill('bat 999');

  await expect.poll(machines).toEqual(['bat 999']);
  await expect.poll(status).toContain('has no "door" now');
  expect(await active()).toEqual([]);
});

test('comes back to the chosen machine when the playground is reloaded', async () => {
  const game = await openGame(DOORS);
  await button('boss').click();
  await state('Calm').waitFor();

  await reload();
  await game.evaluate(`boss.go(1)`);

  await expect.poll(active).toEqual(['Angry', 'Swing']);
});

test('gives a reloaded game the same window, and its edit only when asked', async () => {
  const game = await openGame(DOORS);
  await selectRule('on push');
  await enter('Event', 'kick');
  await expect.poll(() => game.evaluate('edits.length')).toBe(1);

  await game.reload();
  await link('on push').waitFor();
  const unasked = await game.evaluate('edits.length');
  await page.getByLabel('Earlier charts').selectOption({ index: 1 });

  await expect.poll(() => game.evaluate(`send(door, 'kick'), door.state`)).toBe('open');
  expect(unasked).toBe(0);
  expect(page.context().pages()).toHaveLength(2);
});

test('says that the game has closed the link, applies no edit, and says when it is gone', async () => {
  const game = await openGame(DOORS);

  await game.evaluate('link.close()');
  await expect.poll(status).toContain('the game has closed it');
  await selectRule('on push');
  await enter('Event', 'kick');
  await expect.poll(problemsText).toContain('the edit has not been applied');
  await game.close();

  await expect.poll(status).toContain("the game's window is gone");
});

test('tells the game that its window is closed, and opens again', async () => {
  const playground = await switchTab(await openGame(DOORS));

  await playground.close();
  await expect.poll(() => page.evaluate('link.status')).toBe('down');
  await followPopup(() => page.evaluate('link.open()'));

  await expect.poll(active).toEqual(['shut']);
});

test('opens from a click after the pop-up was blocked', async () => {
  // This browser lets every pop-up through, so the page's first one is refused in its place.
  await page.addInitScript(() => {
    const { open } = window;
    window.open = () => {
      window.open = open;
      return null;
    };
  });
  const warning = page.waitForEvent('console', (message) => message.type() === 'warning');
  await page.goto(await serve(DOORS));

  await followPopup(() => page.mouse.click(20, 20));

  expect((await warning).text()).toContain('Click anywhere on this page');
  await expect.poll(active).toEqual(['shut']);
});

test('both pages ignore a third', async () => {
  const game = await openGame(DOORS);
  const third = await serve(`window.tell = (data) => parent.postMessage(data, '*');`);
  const text = JSON.stringify({ version: 1, initial: 'x', states: { x: {} } });
  async function tellFromThird(host, message) {
    const arrival = host.waitForEvent('framenavigated');
    await host.evaluate((src) => {
      addEventListener('message', ({ origin }) => (window.hasHeard ||= origin === src));
      document.body.append(Object.assign(document.createElement('iframe'), { src, hidden: true }));
    }, third);
    const frame = await arrival;
    await frame.waitForLoadState();
    await frame.evaluate((data) => window.tell(data), { protocol: 'enum-fsm/1', ...message });
    await expect.poll(() => host.evaluate('window.hasHeard')).toBe(true);
  }

  await tellFromThird(game, { type: 'edit', id: 0, name: 'door', text });
  await tellFromThird(page, { names: ['impostor'] });
  await laidOut();

  expect(new Set([third, new URL(game.url()).origin, new URL(address).origin]).size).toBe(3);
  expect(await game.evaluate('edits')).toEqual([]);
  expect(await machines()).toEqual(['door', 'boss']);
});
