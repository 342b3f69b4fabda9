import { readdirSync } from 'node:fs';
import { env } from 'node:process';

// `FOLDERS=timing,bind npm run long:mutants` picks some folders of src/.
const folders = env.FOLDERS?.split(',') ?? [];
const known = readdirSync('src').filter((name) => name !== 'index.ts');
const unknown = folders.find((name) => !known.includes(name));
if (unknown !== undefined)
  throw new Error(`FOLDERS: src/ has no folder "${unknown}". It has ${known.join(', ')}.`);

export default {
  mutate: (folders.length > 0 ? folders : known).map((name) => `src/${name}/**/*.ts`),
  buildCommand: ['npx tsx scripts/bundle-tests.ts', ...folders].join(' '),
  plugins: ['@stryker-mutator/mocha-runner', './test/mutation/ignore-types.js'],
  ignorers: ['types'],
  testRunner: 'mocha',
  mochaOptions: { spec: ['.generated/quick-tests.mjs'] },
  ignorePatterns: ['bench', 'compat', 'playground', 'dist', '.generated'],
  concurrency: 2,
  reporters: ['clear-text', 'json', 'progress-append-only'],
  clearTextReporter: { allowColor: false, logTests: false, reportTests: false },
  thresholds: { break: 90 },
};
