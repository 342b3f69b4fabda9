import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^enum-fsm$/, replacement: path('src/index.ts') },
      { find: /^enum-fsm\/(\w+)$/, replacement: path('src/$1/index.ts') },
    ],
  },
  test: {
    include: ['test/**/*.test.ts'],
    testTimeout: 120_000,
    coverage: {
      include: ['src'],
      reporter: ['text-summary'],
      thresholds: { lines: 97, branches: 92 },
    },
  },
});
