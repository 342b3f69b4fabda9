import { expect, test } from 'vitest';
import { address, open, page } from './support/browser';

/** The text of every page that the manual's links lead to, by its name. */
async function crawl() {
  const pages = new Map([['index.html', '']]);
  for (const name of pages.keys()) {
    const text = await (await page.request.get(`${address}docs/${name}`)).text();
    pages.set(name, text);
    for (const [, next] of text.matchAll(/<a href="([\w-][\w.-]*)[#"]/g))
      if (!pages.has(next)) pages.set(next, '');
  }
  return pages;
}

test('no page has Mermaid source, a font from elsewhere or only names of files', async () => {
  const pages = [...(await crawl())];
  const matching = (pattern) => pages.filter(([, it]) => pattern.test(it)).map(([name]) => name);

  expect.soft(matching(/language-mermaid|@import url/)).toEqual([]);
  expect.soft(matching(/^[\w.\n-]+$/)).toEqual([]);
  expect(matching(/<svg/)).toContain('rules.html');
});

test('a diagram is drawn with its words, and a folder shows its files', async () => {
  await page.goto(`${address}docs/rules.html`);
  expect(await page.locator('svg text').allTextContents()).toContainEqual(
    expect.stringContaining("the visit's go"),
  );

  await page.goto(`${address}docs/examples-boss.html`);
  await page.getByRole('link', { name: 'fight.ts' }).click();
  expect(await page.locator(':target + pre').innerText()).toContain('createBoss');
});

test("one click leads from the playground to the playground's own page", async () => {
  await open();

  await page.getByRole('link', { name: 'Help' }).click();

  expect(await page.locator('h1').innerText()).toBe('Playground');
});
