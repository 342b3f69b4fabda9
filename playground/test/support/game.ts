// Serves a game from an origin of its own, and follows the playground that it opens.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { build } from 'esbuild';
import { onTestFinished } from 'vitest';
import { address, adopt, laidOut, page } from './browser';

/** The first TypeScript block under a heading of the manual. */
export function codeUnder(heading: string, file: string) {
  const [, section] = readFileSync(`../docs/${file}`, 'utf8').split(`\n## ${heading}\n`);
  return /^```ts\n(.*?)^```/ms.exec(section)[1];
}

/** Gives the origin of a page that runs a script, in which `PLAYGROUND` is the playground's address. */
export async function serve(script: string) {
  const { outputFiles } = await build({
    stdin: { contents: script, loader: 'ts', resolveDir: '.' },
    define: { PLAYGROUND: JSON.stringify(address) },
    bundle: true,
    format: 'esm',
    write: false,
  });
  const html =
    '<!doctype html><link rel="icon" href="data:,"><body><script type="module" src="main.js"></script>';
  const server = createServer(({ url }, response) => {
    const [type, body] = url === '/main.js' ? ['javascript', outputFiles[0].text] : ['html', html];
    response.writeHead(200, { 'content-type': `text/${type}; charset=utf-8` }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://localhost:${server.address().port}`;
}

/** Does what opens the playground, goes on in that, and returns the page that it leaves. */
export async function followPopup(action: () => Promise<unknown>) {
  const [popup] = await Promise.all([page.waitForEvent('popup'), action()]);
  const left = await adopt(popup);
  await laidOut();
  return left;
}

/** Returns the game's page. */
export async function openGame(script: string) {
  const origin = await serve(script);
  return followPopup(() => page.goto(origin));
}
