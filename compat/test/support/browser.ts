import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { writeFiles } from './project.js';
import { serve } from './serve.js';

function findChromium() {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const path =
    process.env.CHROMIUM ??
    ['chromium', 'chromium-browser', 'google-chrome']
      .flatMap((name) => folders.map((folder) => join(folder, name)))
      .find((candidate) => existsSync(candidate));
  if (!path) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM to its path.');
  return path;
}

/** Opens a page of a project in Chromium until the test ends. `logs` and `errors` keep growing. */
export async function openPage(project: string, body: string) {
  // The empty icon spares the console a 404.
  const html = `<!doctype html><link rel="icon" href="data:,"><body>${body}</body>`;
  await writeFiles(project, { 'index.html': html });
  return openFolder(project);
}

/** As `openPage`, for a folder that has its own index.html. */
export async function openFolder(folder: string) {
  const origin = await serve(folder);
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-gpu', '--disable-quic'],
  });
  onTestFinished(() => browser.close());

  const page = await browser.newPage();
  const logs: string[] = [];
  const errors: string[] = [];
  page.setDefaultTimeout(120_000);
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(message.text());
    if (message.type() === 'log') logs.push(message.text());
  });
  await page.goto(`${origin}/index.html`);
  return { page, logs, errors };
}
