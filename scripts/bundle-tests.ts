// Bundles the quick tests with the source, as one file for Stryker to run under Mocha.
import { readFileSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type Plugin } from 'esbuild';

const FOLDERS = 'core|rules|nest|stack|save|timing|strategy|store|sequence|delegate|async|inspect';
const QUICK = new RegExp(`^((${FOLDERS})/[\\w-]+|chart/load)\\.test\\.ts$`);
/** These need the built package, a DOM or fake timers, or are slow. */
const OTHERS = /\/(types|locks|xstate|mermaid|clock|store)\.test/;
const STAND_IN = resolve('test/mutation/on-mocha.ts');

const plugin: Plugin = {
  name: 'tests',
  setup(bundler) {
    bundler.onResolve({ filter: /^enum-fsm(\/\w+)?$/ }, ({ path }) => ({
      path: resolve(path.replace('enum-fsm', 'src'), 'index.ts'),
    }));
    bundler.onResolve({ filter: /^vitest$/ }, ({ importer }) =>
      importer === STAND_IN ? { external: true } : { path: STAND_IN },
    );
    // A test finds its fixtures from where it stood.
    bundler.onLoad({ filter: /\/test\/.*\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll(
        'import.meta.url',
        JSON.stringify(pathToFileURL(path)),
      ),
      loader: 'ts',
    }));
  },
};

const files = readdirSync('test', { recursive: true, encoding: 'utf8' }).filter(
  (file) => QUICK.test(file) && !OTHERS.test(file),
);
await build({
  stdin: {
    contents: files
      .map((file) => `describe('${file}', () => void require('./test/${file}'));`)
      .join('\n'),
    resolveDir: '.',
  },
  plugins: [plugin],
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  keepNames: true,
  outfile: '.generated/quick-tests.mjs',
});
