import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';
import { licences } from './build/licences.ts';
import { manual } from './build/manual.ts';

export default defineConfig({
  // Relative addresses, so that the build works from any folder of any host.
  base: './',
  plugins: [react(), manual(), licences()],
  // The examples lie outside this folder, and must get the same copy of the library.
  resolve: { dedupe: ['enum-fsm'] },
  server: { fs: { allow: ['..'] } },
  build: { chunkSizeWarningLimit: 1200 },
  test: {
    globalSetup: 'test/support/setup.ts',
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: Number(process.env.PATIENCE ?? 60_000) } },
  },
});
