// The game's window as a real browser treats it. Playwright lets every pop-up through and keeps
// every page visible, so these tests have a browser of their own.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { launch } from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import { address } from './support/browser';
import { TWO_DOORS } from './support/doors';
import { serve } from './support/game';
import { findProgram } from './support/programs';

async function visit(url: string) {
  const browser = await launch({
    executablePath: findProgram('chromium'),
    args: ['--no-sandbox', '--disable-gpu', '--disable-quic'],
    ignoreDefaultArgs: ['--disable-popup-blocking'],
    defaultViewport: null,
  });
  onTestFinished(() => browser.close());
  const game = await browser.newPage();
  const warnings = [];
  game.on('console', (it) => it.type() === 'warn' && warnings.push(it.text()));
  await game.goto(url);
  const playgrounds = () => browser.targets().filter((it) => it.url().startsWith(address));
  return { browser, game, warnings, playgrounds };
}

async function serveIsolatedFrame(src: string) {
  const headers = { 'content-type': 'text/html', 'cross-origin-opener-policy': 'same-origin' };
  const server = createServer((_, response) =>
    response.writeHead(200, headers).end(`<iframe src="${src}"></iframe>`),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://localhost:${server.address().port}`;
}

test('a blocked pop-up opens at a click, and follows and edits a game in a hidden tab', async () => {
  const { browser, game, warnings, playgrounds } = await visit(await serve(TWO_DOORS));
  await expect.poll(() => warnings.join()).toContain('has blocked');
  expect(playgrounds()).toHaveLength(0);

  await game.mouse.click(50, 50);
  await expect.poll(playgrounds).toHaveLength(1);
  const playground = await playgrounds()[0].page();
  await playground.waitForSelector('[data-state=shut][aria-current=true]');

  const [cover] = await browser.pages();
  await cover.bringToFront();
  await expect.poll(() => game.evaluate('document.hidden')).toBe(true);
  await game.evaluate(`send(door, 'push')`);
  await playground.waitForSelector('[data-state=open][aria-current=true]');
  await playground.locator('button::-p-text(+ State)').click();

  await expect.poll(() => game.evaluate('Object.keys(charts.door.states)')).toHaveLength(3);
  await playground.waitForSelector('.verdict.good');
  expect(await game.evaluate('[document.hidden, link.status]')).toEqual([true, 'up']);
});

test('a game in a frame under an opener policy is told so, and opens no more windows', async () => {
  const url = await serveIsolatedFrame(await serve(TWO_DOORS));
  const { game, warnings, playgrounds } = await visit(url);
  await expect.poll(() => warnings).toHaveLength(1);

  for (let click = 0; click < 3; click++) await game.mouse.click(50, 50);

  await expect.poll(() => warnings.at(-1)).toMatch(/frame.*Cross-Origin-Opener-Policy.*own tab/);
  expect(await game.frames()[1].evaluate('[link.open(), link.status]')).toEqual([false, 'down']);
  await expect.poll(playgrounds).toHaveLength(1);
});
