export default {
  mutate: ['core', 'seam', 'rules', 'nest', 'stack', 'save'].map((name) => `src/${name}/**/*.ts`),
  testRunner: 'vitest',
  vitest: { configFile: 'vitest.mutation.config.ts', related: false },
  ignorePatterns: ['bench', 'compat', 'playground', 'dist', '.generated'],
  // A second run tries only the mutants whose code or tests have changed.
  incremental: true,
  // Long, so that a slow machine does not pass for a killed mutant.
  timeoutMS: 30_000,
  reporters: ['clear-text', 'json', 'progress-append-only'],
  clearTextReporter: { allowColor: false, logTests: false, reportTests: false },
  thresholds: { break: 90 },
};
