import { defineConfig, globalIgnores } from 'eslint/config';
import shared from './eslint.shared.js';

/** An extra may import the seam and the extras before it, and nothing else. */
const EXTRAS = [
  'rules',
  'timing',
  'nest',
  'stack',
  'strategy',
  'store',
  'bind',
  'chart',
  'save',
  'inspect',
];

function forbidImports(folder, forbidden) {
  const patterns = [
    { group: forbidden.map((name) => `../${name}/*`), message: 'See docs/architecture.md.' },
  ];
  return {
    files: [`src/${folder}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

export default defineConfig(
  // The other folders with a package.json are linted by `.ci/run`, which installs their types.
  globalIgnores([
    'coverage',
    '.generated',
    '.stryker-tmp',
    'reports',
    'playground',
    'bench',
    'compat',
    'test/fixtures/releases',
  ]),
  shared,
  forbidImports('core', ['seam', ...EXTRAS]),
  forbidImports('seam', EXTRAS),
  EXTRAS.map((extra, index) => forbidImports(extra, ['core', ...EXTRAS.slice(index + 1)])),
);
