// Gives each test a page with empty storage that must log no error, and works it as a user does.
import { chromium, type Browser, type Locator, type Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect, inject } from 'vitest';

let browser: Browser;
/** Used by one test after another, since a new window takes longer than most tests. */
let usual: Page;
let errors: string[];
export let page: Page;

export const address = inject('address');

function watched(tab: Page) {
  tab.on('console', (message) => {
    if (message.type() === 'error') errors.push(message.text());
  });
  tab.on('pageerror', (error) => errors.push(error.message));
  tab.on('dialog', (dialog) => {
    errors.push(`A dialog opened: ${dialog.message()}`);
    void dialog.dismiss();
  });
  return tab;
}

/** Goes on in a browser with empty storage, and these options. */
export async function useDevice(options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  context.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
  page = watched(await context.newPage());
}

/** Goes on in another tab, by default a new one, and returns the tab that it leaves. */
export async function switchTab(to?: Page) {
  const left = page;
  page = to ?? watched(await page.context().newPage());
  await page.bringToFront();
  return left;
}

/** As `switchTab`, for a window that a page has opened. */
export const adopt = (popup: Page) => switchTab(watched(popup));

beforeAll(async () => {
  browser = await chromium.connect(inject('browser'));
  await useDevice();
  usual = page;
});

afterAll(() => browser.close());

beforeEach(() => {
  errors = [];
  page = usual;
});

afterEach(async () => {
  const tabs = browser.contexts().flatMap((context) => context.pages());
  for (const tab of tabs) if (tab !== usual) await tab.close();
  await usual.mouse.up();
  await usual.evaluate(() => location.protocol === 'http:' && localStorage.clear());
  await usual.goto('about:blank');
  expect(errors).toEqual([]);
});

export const button = (name: string) => page.getByRole('button', { name, exact: true });
export const region = (name: string) => page.getByRole('region', { name, exact: true });
export const field = (name: string) => region('Inspector').getByLabel(name, { exact: true });
export const state = (name: string) => page.locator(`[data-state=${JSON.stringify(name)}]`);
export const link = (words: string) => page.locator(`[data-link=${JSON.stringify(words)}]`);
export const timeline = () => page.getByLabel('Time', { exact: true });
export const tick = async () => Number(await timeline().inputValue());
export const textOf = (role: 'alert' | 'status' | 'note' | 'dialog') =>
  page.getByRole(role).innerText();
export const traceText = () => region('Trace').innerText();
export const problemsText = () => page.getByRole('list', { name: 'Problems' }).innerText();
export const picture = () => page.locator('canvas').evaluate((canvas) => canvas.toDataURL());
export const isFocused = (it: Locator) => it.evaluate((self) => self === document.activeElement);
export const placeOf = (name: string) =>
  state(name).evaluate((box) => box.parentElement.style.transform);

export const active = () =>
  page.locator('[aria-current="true"]').evaluateAll((boxes) => boxes.map((it) => it.dataset.state));

export const nextFrames = () =>
  page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
  });

/** Waits until the diagram shows the chart as it now is, and has been fitted into its view. */
export async function laidOut() {
  await page.locator('.diagram[aria-busy="false"] [data-box]').first().waitFor();
  await nextFrames();
}

export async function open(scenario = '') {
  await page.goto(`${address}#${scenario}`);
  await laidOut();
}

export async function reload() {
  await page.reload();
  await laidOut();
}

/** Opens a scenario at its first moment, standing still. */
export async function openPaused(scenario: string) {
  await page.goto(`${address}#${scenario}`);
  await button('Pause').click();
  await button('Restart').click();
  await laidOut();
}

export async function step(frames = 1) {
  for (let frame = 0; frame < frames; frame++) {
    const before = await tick();
    await button('Step').click();
    await expect.poll(tick).toBe(before + 1);
  }
}

export async function playUntil(ticks: number, speed = '8') {
  await page.getByLabel('Speed').selectOption(speed);
  await button('Play').click();
  await expect.poll(tick).toBeGreaterThan(ticks);
  await button('Pause').click();
}

export async function select(name: string) {
  await laidOut();
  await state(name).locator('.name').click();
}

export async function selectRule(words: string) {
  await laidOut();
  await link(words).first().locator('.label').click();
}

/** Clicks into a field, and types over what it holds, key by key. */
export async function typeOver(box: Locator, text: string) {
  await box.click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type(text);
}

export async function enter(label: string, text: string) {
  await typeOver(field(label), text);
  await page.keyboard.press('Enter');
}

/** Double-clicks the first such word in the chart's text, and types over it. */
export async function typeOverWord(word: string, text: string) {
  const line = page.locator('.cm-line', { hasText: word }).first();
  await line.scrollIntoViewIfNeeded();
  const { x, y } = await line.evaluate((element, wanted) => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (!texts.nextNode().textContent.includes(wanted));
    const range = new Range();
    range.setStart(texts.currentNode, texts.currentNode.textContent.indexOf(wanted) + 1);
    range.setEnd(texts.currentNode, range.startOffset + 1);
    return range.getBoundingClientRect().toJSON();
  }, word);
  await page.mouse.dblclick(x + 2, y + 6);
  await page.keyboard.type(text);
}

export async function centreOf(locator: Locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function drag(from: Locator, to: { x: number; y: number }) {
  await from.hover();
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
}

export async function nudge(name: string, right: number, down: number) {
  await laidOut();
  const before = await placeOf(name);
  const { x, y } = await centreOf(state(name).locator('.name'));
  await drag(state(name).locator('.name'), { x: x + right, y: y + down });
  await expect.poll(() => placeOf(name)).not.toBe(before);
  await laidOut();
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

/** Pastes a whole text, and applies it. */
export async function replaceText(text: string) {
  await page.getByLabel('Chart text').focus();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
  await page.getByLabel('Chart text').blur();
}

export async function openFile(name: string, content: string | Buffer) {
  const file = { name, mimeType: 'text/plain', buffer: Buffer.from(content) };
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button('Open…').click()]);
  await chooser.setFiles(file);
}

/** Opens a chart of these states under Your chart, standing still. The first is the initial one. */
export async function openChart(states: object, rest = {}) {
  await openPaused('own');
  const initial = Object.keys(states).find((name) => name !== '*');
  await openFile('mine.json', JSON.stringify({ version: 1, initial, states, ...rest }, null, 2));
  await page.getByRole('status').waitFor();
  await button('Close').click();
  await laidOut();
}

export async function download() {
  const [file] = await Promise.all([page.waitForEvent('download'), button('Download').click()]);
  const chunks = await (await file.createReadStream()).toArray();
  return { name: file.suggestedFilename(), text: Buffer.concat(chunks).toString() };
}

export const downloaded = async () => (await download()).text;

/** The chart's text as the browser has stored it. */
export const storedText = (sheet: string) =>
  page.evaluate(
    (key) => JSON.parse(localStorage.getItem(key))?.text,
    `enum-fsm-playground/${sheet}`,
  );

export const chart = async () => JSON.parse(await downloaded());

/** Whether all of it lies within the diagram's view, with its text at least 10 px high. */
export const isReadable = (text: Locator) =>
  text.evaluate((element) => {
    const view = element.closest('.diagram').getBoundingClientRect();
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const zoom = new DOMMatrix(element.closest('.react-flow__viewport').style.transform).a;
    const isInside =
      left >= view.left && right <= view.right && top >= view.top && bottom <= view.bottom;
    return isInside && parseFloat(getComputedStyle(element).fontSize) * zoom > 9.9;
  });
