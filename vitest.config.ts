import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

// The mode `built` runs the same tests on dist/, where the private names are short.
export default defineConfig(({ mode }) => ({
  resolve: {
    alias: [
      {
        find: /^enum-fsm$/,
        replacement: path(mode === 'built' ? 'dist/index.js' : 'src/index.ts'),
      },
      {
        find: /^enum-fsm\/(\w+)$/,
        replacement: path(mode === 'built' ? 'dist/$1/index.js' : 'src/$1/index.ts'),
      },
    ],
  },
  test: {
    include: ['test/**/*.test.ts'],
    // These compile against dist/ in any mode.
    exclude: mode === 'built' ? ['test/types/**', 'test/docs.test.ts'] : [],
    testTimeout: 120_000,
    coverage: {
      include: ['src'],
      reporter: ['text-summary'],
      thresholds: { lines: 97, branches: 92 },
    },
  },
}));
