import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = fileURLToPath(new URL('src', import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^enum-fsm$/, replacement: `${source}/index.ts` },
      { find: /^enum-fsm\/(\w+)$/, replacement: `${source}/$1/index.ts` },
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
