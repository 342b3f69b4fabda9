// A page's TypeScript blocks are one program. A comment after a console.log is what that prints.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { format } from 'node:util';
import { expect, it, vi } from 'vitest';
import { PAGES, withCurrentDiagrams } from '../scripts/diagrams.js';
import { ROOT, compile, errorsOf } from './compiler.js';

const read = (page) => readFileSync(page, 'utf8');
const codeOf = (page) =>
  [...read(page).matchAll(/^```ts\n(.*?)^```/gms)].map(([, code]) => code).join('\n');

// The recipes need their frameworks, and are compiled and run under compat/.
const programs = PAGES.filter((page) => page !== 'docs/recipes.md' && codeOf(page)).map((page) => [
  `.generated/${page.replace(/\W/g, '-')}`,
  codeOf(page),
]);

it('has code that compiles', () => {
  expect(programs.length).toBeGreaterThan(10);
  expect(errorsOf(compile(Object.fromEntries(programs)))).toEqual([]);
});

// Connecting needs a browser, so the playground's own tests run that page.
const runnable = programs.filter(([name]) => !name.includes('playground'));

it.each(runnable)('%s prints what its comments say', async (name, code) => {
  const printed = [];
  const spy = vi
    .spyOn(console, 'log')
    .mockImplementation((...values) => printed.push(format(...values)));
  mkdirSync('.generated', { recursive: true });
  writeFileSync(`${name}.ts`, code);
  await import(`${ROOT}${name}.ts`);
  spy.mockRestore();
  expect(printed).toEqual(
    [...code.matchAll(/console\.log\(.*?\);\s+\/\/ (.*)/g)].map(([, comment]) => comment),
  );
});

it.each(PAGES)('%s has current diagrams and no broken link', (page) => {
  expect(read(page)).toBe(withCurrentDiagrams(read(page)));
  const targets = [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) =>
    join(dirname(page), target),
  );
  expect(targets.filter((target) => !existsSync(target))).toEqual([]);
});
