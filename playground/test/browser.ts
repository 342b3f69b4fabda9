// Serves the build, and gives each test a fresh page that must log no error.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { chromium, type Browser, type Locator, type Page } from 'playwright-core';
import { preview, type PreviewServer } from 'vite';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';

let server: PreviewServer;
let browser: Browser;
let errors: string[];
export let page: Page;

function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = folders.map((folder) => join(folder, 'chromium')).find(existsSync);
  if (!found) throw new Error('These tests need `chromium` on the PATH.');
  return found;
}

beforeAll(async () => {
  // From a folder, as a static host may serve it.
  server = await preview({ base: '/some/folder/', preview: { host: '127.0.0.1', port: 0 } });
  browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-gpu', '--disable-quic'],
  });
});

afterAll(async () => {
  await server.close();
  await browser.close();
});

beforeEach(async () => {
  errors = [];
  page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(message.text());
  });
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('dialog', (dialog) => {
    errors.push(`A dialog opened: ${dialog.message()}`);
    void dialog.dismiss();
  });
});

afterEach(async () => {
  await page.close();
  expect(errors).toEqual([]);
});

export const button = (name: string) => page.getByRole('button', { name, exact: true });
export const field = (name: string) =>
  page.getByRole('region', { name: 'Inspector' }).getByLabel(name, { exact: true });
export const state = (name: string) => page.locator(`[data-state=${JSON.stringify(name)}]`);
export const link = (words: string) => page.locator(`[data-link=${JSON.stringify(words)}]`);
export const textOf = (role: 'alert' | 'status' | 'note') => page.getByRole(role).innerText();
export const traceText = () => page.getByRole('region', { name: 'Trace' }).innerText();
export const problemsText = () => page.getByRole('list', { name: 'Problems' }).innerText();

export const active = () =>
  page
    .locator('[aria-current="true"]')
    .evaluateAll((boxes) => boxes.map((box) => box.dataset.state));

/** Waits until the diagram shows the chart as it now is, and has been fitted into its view. */
export async function laidOut() {
  await page.locator('.diagram[aria-busy="false"] [data-state]').first().waitFor();
  await page
    .locator('[data-state]')
    .first()
    .hover({ position: { x: 12, y: 12 } });
}

export async function open(scenario = '') {
  await page.goto(`${server.resolvedUrls.local[0]}#${scenario}`);
  await laidOut();
}

/** Opens a scenario at its first moment, standing still. */
export async function openPaused(scenario: string) {
  await open(scenario);
  await button('Pause').click();
  await button('Restart').click();
}

export async function select(name: string) {
  await laidOut();
  await state(name).locator('.name').click();
}

export async function enter(label: string, text: string) {
  await field(label).fill(text);
  await page.keyboard.press('Enter');
}

export async function drag(from: Locator, to: { x: number; y: number }) {
  await from.hover();
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 6 });
  await page.mouse.up();
}

export async function centreOf(locator: Locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function dragEdge(from: string, to: string) {
  await laidOut();
  await drag(state(from).locator('.port'), await centreOf(state(to).locator('.name')));
}

export async function addState(name: string) {
  await button('+ State').click();
  await enter('Name', name);
  await state(name).waitFor();
}

export async function replaceText(text: string) {
  await page.getByLabel('Chart text').focus();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

export async function openFile(name: string, content: string | Buffer) {
  const file = { name, mimeType: 'text/plain', buffer: Buffer.from(content) };
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button('Open…').click()]);
  await chooser.setFiles(file);
}

export async function downloaded() {
  const [download] = await Promise.all([page.waitForEvent('download'), button('Download').click()]);
  return readFile(await download.path(), 'utf8');
}
