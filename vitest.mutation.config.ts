import { defineConfig } from 'vitest/config';
import base from './vitest.config.js';

// The quick tests that run the source. Those of the built package cannot see a mutant.
export default defineConfig({
  ...base,
  test: {
    include: [
      'test/{core,rules,timing,nest,stack,strategy,model}/*.test.ts',
      'test/chart/load.test.ts',
      'test/inspect/inspect.test.ts',
    ],
    exclude: ['**/types.test.ts', '**/xstate.test.ts'],
    env: { OPERATIONS: '2000' },
  },
});
