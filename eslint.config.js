import { defineConfig, globalIgnores } from 'eslint/config';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import arraysOnly from './eslint.arrays-only.js';
import shared from './eslint.shared.js';

/** An extra may import the seam and the extras before it, and nothing else. */
const EXTRAS = [
  'targets',
  'nest',
  'stack',
  'during',
  'events',
  'rules',
  'strategy',
  'sequence',
  'timing',
  'reasons',
  'delegate',
  'async',
  'store',
  'bind',
  'chart',
  'save',
  'inspect',
];

function forbidImports(folder, forbidden) {
  const patterns = [
    { regex: `^(\\.\\./)+(${forbidden.join('|')})/`, message: 'See docs/architecture.md.' },
    {
      regex: `^(\\.\\./)+(seam|${EXTRAS.join('|')})/(?!(index|internal)\\.js$)`,
      message: "Import another folder's index.js or internal.js only.",
    },
  ];
  return {
    files: [`src/${folder}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

/** The queue, the lock and a visit's phase. Extras reach them only through the seam's functions. */
const INSIDES = /^(backlog|locked|phase)$/;

const keepOutOfInsides = {
  files: ['src/**'],
  ignores: ['src/core/**', 'src/seam/**'],
  rules: {
    'no-restricted-syntax': [
      'error',
      {
        selector: [
          `MemberExpression[property.name=${INSIDES}]`,
          `MemberExpression[property.value=${INSIDES}]`,
          `Property[key.name=${INSIDES}]`,
          `Property[key.value=${INSIDES}]`,
        ].join(', '),
        message: "Only the core and the seam touch the queue, the lock and a visit's phase.",
      },
    ],
  },
};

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
  ]),
  shared,
  {
    // Imports of types alone do not count, as they are gone at run time.
    files: ['src/**'],
    plugins: { 'import-x': importX, local: { rules: { 'arrays-only': arraysOnly } } },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts'] },
      'import-x/resolver-next': [createNodeResolver({ extensionAlias: { '.js': ['.ts'] } })],
    },
    rules: { 'import-x/no-cycle': 'error', 'local/arrays-only': 'error' },
  },
  keepOutOfInsides,
  forbidImports('core', ['seam', ...EXTRAS]),
  forbidImports('seam', EXTRAS),
  EXTRAS.map((extra, index) => forbidImports(extra, ['core', ...EXTRAS.slice(index + 1)])),
);
