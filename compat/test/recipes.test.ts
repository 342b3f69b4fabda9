import type { Route } from 'playwright-core';
import { createServer } from 'vite';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { openPage } from './support/browser.js';
import { bundle } from './support/bundle.js';
import { configure, tsc } from './support/compile.js';
import { promisedBy } from './support/markdown.js';
import { writeFiles } from './support/project.js';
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

test("the Phaser player keeps to the scene clock's time scale and pause", async () => {
  const { page, errors } = await openRunningHero();
  // Calls the scene as Phaser does, with 100 ms, and gives the time that the machine got.
  const timeGiven = (clock: object) =>
    page.evaluate<number>(`{
      Object.assign(level.time, ${JSON.stringify(clock)});
      const before = level.player.time;
      level.update(0, 100);
      level.player.time - before;
    }`);

  expect(await timeGiven({ timeScale: 1 })).toBeCloseTo(0.1);
  expect(await timeGiven({ timeScale: 0.25 })).toBeCloseTo(0.025);
  expect(await timeGiven({ paused: true })).toBe(0);
  await page.keyboard.down('Space');
  await page.waitForFunction('level.input.keyboard.createCursorKeys().space.isDown');
  expect(await page.evaluate('level.player.state')).toBe('run');
  expect(errors).toEqual([]);
});

const printing = Object.keys(recipes).filter((name) => recipes[name]?.includes('console.log('));

test.each(printing)('%s prints what its comments say', async (name) => {
  const { logs, errors } = await open(`import './${name}';`);

  await expect.poll(() => logs).toEqual(promisedBy(recipes[name] ?? ''));
  expect(errors).toEqual([]);
});

test('a machine in the pool takes no notice of a late event, go or tick', async () => {
  const { logs, errors } = await open(
    `${recipes['pool.ts']}
     import * as events from 'enum-fsm/rules';
     events.rules(bat).onEvent('fly', 'late', 'bite');
     const seen = [];
     const enemy = take();
     giveBack(enemy);
     enemy.onChange((to) => seen.push(to));
     events.send(enemy, 'late');
     enemy.go('bite');
     enemy.update(1);
     seen.push('taken');
     console.log(take() === enemy, enemy.state, enemy.time, seen.join());`,
  );

  await expect.poll(() => logs.at(-1)).toBe('true fly 0 taken,fly');
  expect(errors).toEqual([]);
});

test('the unit test passes under Vitest', async () => {
  expect(await run(project, installed('.bin/vitest'), 'run')).toMatch(/Tests +1 passed \(1\)/);
});

test('under Vite, an edit gives a running machine new rules in place of the old', async () => {
  const root = await createRecipeProject();
  const { page, errors } = await openPage(root, '');
  await writeFiles(root, {
    'hot.html': `<link rel="icon" href="data:,">
      <script type="module">import { enemy } from './hot-reload.ts'; window.enemy = enemy;</script>`,
  });
  const vite = await createServer({
    root,
    logLevel: 'silent',
    server: { host: '127.0.0.1', port: 0 },
    optimizeDeps: { noDiscovery: true },
  });
  onTestFinished(() => vite.close());
  await vite.listen();
  await page.goto(`${vite.resolvedUrls?.local[0]}hot.html`);
  await page.waitForFunction('window.enemy');
  const after = (dt: number) => page.evaluate(`enemy.update(${dt}), [enemy.state, enemy.time]`);
  expect(await after(0.5)).toEqual(['windUp', 0.5]);

  const slower = recipes['grunt.ts']?.replace("'windUp', 1,", "'windUp', 2,") ?? '';
  await Promise.all([
    page.waitForEvent('console', (message) => message.text().includes('hot updated')),
    writeFiles(root, { 'grunt.ts': slower }),
  ]);

  expect(await after(1)).toEqual(['windUp', 1.5]);
  expect(await after(0.5)).toEqual(['strike', 0]);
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

test('the React view cancels a request, then loads the greeting', async () => {
  const { page, errors } = await open(
    `import { StrictMode } from 'react';
     import { createRoot } from 'react-dom/client';
     import { GreetingView } from './GreetingView.tsx';
     const target = document.body.appendChild(document.createElement('div'));
     createRoot(target).render(<StrictMode><GreetingView /></StrictMode>);`,
  );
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
