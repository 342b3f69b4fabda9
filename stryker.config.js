export default {
  mutate: ['src/core/**/*.ts', 'src/rules/**/*.ts'],
  testRunner: 'vitest',
  vitest: { configFile: 'vitest.mutation.config.ts', related: false },
  ignorePatterns: ['bench', 'compat', 'playground', 'dist'],
  reporters: ['clear-text', 'json'],
  clearTextReporter: { allowColor: false, logTests: false, reportTests: false },
  thresholds: { break: 90 },
};
