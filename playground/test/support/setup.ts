// One server and one browser for all tests. PLAYGROUND_BUILD names another build to test.
import { chromium } from 'playwright-core';
import { preview } from 'vite';
import { findProgram } from './programs';

export default async function setUp({ provide }) {
  const server = await preview({
    // From a folder, as a static host may serve it.
    base: '/some/folder/',
    build: { outDir: process.env.PLAYGROUND_BUILD ?? 'dist' },
    preview: { host: '127.0.0.1', port: 0 },
  });
  const browser = await chromium.launchServer({
    executablePath: findProgram('chromium'),
    args: ['--disable-gpu', '--disable-quic'],
    host: '127.0.0.1',
  });
  provide('address', server.resolvedUrls.local[0]);
  provide('browser', browser.wsEndpoint());
  return async () => {
    await browser.close();
    await server.close();
  };
}
