import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint();

/** The rules that the code breaks, if it stands in a file of the layer `run`. */
async function brokenBy(code) {
  const [{ messages }] = await eslint.lintText(code, { filePath: 'src/run/loop.ts' });
  return messages.map(({ ruleId }) => ruleId);
}

test('a folder may import an earlier layer', async () => {
  expect(await brokenBy("export { idOf } from '../chart/path';")).toEqual([]);
});

test.each([
  "export { Sheet } from '../work/sheet';",
  "import type { Sheet } from '../work/sheet'; export type Sheets = Sheet[];",
  "export { App } from '../App';",
])('a folder may not import a later layer: %s', async (code) => {
  expect(await brokenBy(code)).toEqual(['no-restricted-imports']);
});

test('a type cannot be imported past that rule', async () => {
  expect(await brokenBy("export type Sheets = import('../work/sheet').Sheet[];")).toEqual([
    '@typescript-eslint/consistent-type-imports',
  ]);
});
