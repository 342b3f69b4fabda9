export default {
  mutate: ['core', 'seam', 'rules', 'nest', 'stack', 'save'].map((name) => `src/${name}/**/*.ts`),
  buildCommand: 'npx tsx scripts/bundle-tests.ts',
  testRunner: 'mocha',
  mochaOptions: { spec: ['.generated/quick-tests.mjs'] },
  ignorePatterns: ['bench', 'compat', 'playground', 'dist', '.generated'],
  concurrency: 2,
  reporters: ['clear-text', 'json', 'progress-append-only'],
  clearTextReporter: { allowColor: false, logTests: false, reportTests: false },
  thresholds: { break: 90 },
};
