import type { Route } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { openPage } from './support/browser.js';
import { bundle } from './support/bundle.js';
import { configure, tsc } from './support/compile.js';
import { promisedBy } from './support/markdown.js';
import { OPTIONS, createRecipeProject, recipes } from './support/recipes.js';
import { installed, run } from './support/run.js';

let project: string;

beforeAll(async () => {
  project = await createRecipeProject();
});

const open = async (script: string) => openPage(project, await bundle(project, script));
const named = (pattern: RegExp) => Object.keys(recipes).filter((name) => pattern.test(name));

test('the TypeScript recipes compile', async () => {
  await configure(project, named(/\.tsx?$/), OPTIONS);
  expect(await tsc(project)).toBe('');
});

test('the Svelte recipe passes svelte-check', async () => {
  await configure(project, named(/\.svelte$/), OPTIONS);
  const args = ['--tsconfig', 'tsconfig.json', '--output', 'machine'];
  expect(await run(project, installed('.bin/svelte-check'), ...args)).toMatch(
    / 0 ERRORS 0 WARNINGS/,
  );
});

test('the Phaser player follows the keyboard, and stops with its scene', async () => {
  const { page, logs, errors } = await open(
    `import { game } from './phaser-game.js'; window.game = game;`,
  );
  await page.waitForFunction('window.game?.scene.scenes[0]?.player?.running');
  await page.evaluate('game.scene.scenes[0].player.onChange((to) => console.log(`to ${to}`))');
  const changes = () => logs.filter((line) => line.startsWith('to ')).map((line) => line.slice(3));

  await page.keyboard.down('ArrowRight');
  await expect.poll(changes).toEqual(['run']);
  await page.keyboard.press('Space');
  await expect.poll(changes).toEqual(['run', 'dash', 'run']);
  await page.keyboard.up('ArrowRight');
  await expect.poll(changes).toEqual(['run', 'dash', 'run', 'idle']);

  await page.evaluate('void game.scene.scenes[0].scene.stop()');
  await page.waitForFunction('!game.scene.scenes[0].player.running');
  expect(errors).toEqual([]);
});

/** The Phaser recipe while its hero runs, so that the exit hook which touches the body is owed. */
async function openRunningHero() {
  const opened = await open(`import { game } from './phaser-game.js'; window.game = game;`);
  const { page } = opened;
  await page.waitForFunction('window.game?.scene.scenes[0]?.player?.running');
  await page.evaluate(`
    window.level = game.scene.scenes[0];
    window.first = { player: level.player, body: level.children.list[0].body };
    undefined`);
  await page.keyboard.down('ArrowRight');
  await page.waitForFunction('first.body.velocity.x > 0');
  return opened;
}

test.each(['restart', 'remove'])('the Phaser game survives scene.%s()', async (method) => {
  const { page, errors } = await openRunningHero();

  await page.evaluate(`void level.scene.${method}()`);

  await expect.poll(() => page.evaluate('first.player.running')).toBe(false);
  expect(await page.evaluate('first.body.velocity.x')).toBe(0);
  const frame = await page.evaluate<number>('game.loop.frame');
  await expect.poll(() => page.evaluate('game.loop.frame')).toBeGreaterThan(frame + 5);
  expect(await page.evaluate('level.player.running')).toBe(method === 'restart');
  expect(errors).toEqual([]);
});

test.each(['pool.ts', 'rollback.ts'])('%s prints what its comments say', async (name) => {
  const promised = promisedBy(recipes[name] ?? '');

  const { logs, errors } = await open(`import './${name}';`);

  expect(promised).not.toEqual([]);
  await expect.poll(() => logs).toEqual(promised);
  expect(errors).toEqual([]);
});

test('the fixed-step loop cycles the light', async () => {
  const { logs, errors } = await open(
    `import './fixed-step.js';
     new MutationObserver(() => console.log(document.body.textContent))
       .observe(document.body, { childList: true });`,
  );
  const shown = () => logs.filter((line, index) => line !== logs[index - 1]).slice(0, 4);
  await expect.poll(shown).toEqual(['red', 'green', 'amber', 'red']);
  expect(errors).toEqual([]);
});

test.each([
  [
    'React',
    `import { StrictMode } from 'react';
     import { createRoot } from 'react-dom/client';
     import { GreetingView } from './GreetingView.tsx';
     const target = document.body.appendChild(document.createElement('div'));
     createRoot(target).render(<StrictMode><GreetingView /></StrictMode>);`,
  ],
  [
    'Svelte',
    `import { mount } from 'svelte';
     import GreetingView from './GreetingView.svelte';
     mount(GreetingView, { target: document.body });`,
  ],
])('the %s view cancels a request, then loads the greeting', async (_, script) => {
  const { page, errors } = await open(script);
  const click = (name: string) => page.getByRole('button', { name }).click();
  // Requests are held, so that `loading` lasts until the test moves on.
  const requests: Route[] = [];
  await page.route('**/greeting.txt', (route) => requests.push(route));

  await click('Load');
  await expect.poll(() => requests.length).toBe(1);
  await Promise.all([page.waitForEvent('requestfailed'), click('Cancel')]);
  await click('Load');
  await expect.poll(() => requests.length).toBe(2);
  await requests[1]?.fulfill({ body: 'Hello\n' });

  expect(await page.getByRole('paragraph').textContent()).toBe('Hello');
  expect(errors).toEqual([]);
});
