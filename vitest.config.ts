import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

/** Whole games that are played for minutes, and the compiler on every kind of machine. */
const SLOW = ['test/examples/*.test.ts', 'test/types/matrix.test.ts'];

export default defineConfig({
  resolve: {
    alias: [
      { find: /^enum-fsm$/, replacement: path('src/index.ts') },
      { find: /^enum-fsm\/(\w+)$/, replacement: path('src/$1/index.ts') },
    ],
  },
  test: {
    projects: [
      { extends: true, test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: SLOW } },
      { extends: true, test: { name: 'slow', include: SLOW } },
    ],
    // Loading the source afresh for each file takes longer than most files' tests.
    isolate: false,
    maxWorkers: '100%',
    testTimeout: 120_000,
    coverage: {
      include: ['src'],
      reporter: ['text-summary'],
      thresholds: { lines: 97, branches: 92 },
    },
  },
});
