// Bundles the quick tests with the source, as one file for Stryker to run under Mocha.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type Plugin } from 'esbuild';

/** The folders that are being mutated, or none for all. */
const picked = process.argv.slice(2);
const sources = readdirSync('src');
/** These need the built package, or are slow. */
const LEFT_OUT = /\/(types|locks|xstate|comparison|random)\.test/;
const STAND_IN = resolve('test/mutation/on-mocha.ts');
const LAZY_MERMAID = resolve('test/mutation/lazy-mermaid.ts');

const textOf = (file: string): string => readFileSync(`test/${file}`, 'utf8');
const folderOf = (file: string): string => file.split('/')[0] ?? '';
const needsDom = (file: string): boolean => textOf(file).includes('@vitest-environment happy-dom');

/** A folder without a subpath, such as `core`, is reached through the others. */
function concerns(file: string, folder: string): boolean {
  if (!existsSync(`src/${folder}/index.ts`) || folder === 'seam') return true;
  return folderOf(file) === folder || textOf(file).includes(`'enum-fsm/${folder}'`);
}

/** A mutant's run ends at its first failure, so the likeliest tests go first and the slowest last. */
const rank = (file: string): number =>
  needsDom(file) ? 2 : picked.includes(folderOf(file)) ? 0 : 1;

function suiteOf(file: string): string {
  const setUp = needsDom(file) ? `require('./test/mutation/dom.ts').useDom();` : '';
  return `describe('${file}', () => { ${setUp} require('./test/${file}'); });`;
}

const plugin: Plugin = {
  name: 'tests',
  setup(bundler) {
    bundler.onResolve({ filter: /^enum-fsm(\/\w+)?$/ }, ({ path }) => ({
      path: resolve(path.replace('enum-fsm', 'src'), 'index.ts'),
    }));
    bundler.onResolve({ filter: /^vitest$/ }, ({ importer }) =>
      importer === STAND_IN ? { external: true } : { path: STAND_IN },
    );
    bundler.onResolve({ filter: /^mermaid$/ }, ({ importer }) =>
      importer === LAZY_MERMAID ? { external: true } : { path: LAZY_MERMAID },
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

const files = readdirSync('test', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.test.ts') && sources.includes(folderOf(file)))
  .filter((file) => !LEFT_OUT.test(file))
  .filter((file) => picked.length === 0 || picked.some((folder) => concerns(file, folder)))
  .sort((one, other) => rank(one) - rank(other));
await build({
  stdin: { contents: files.map(suiteOf).join('\n'), resolveDir: '.' },
  plugins: [plugin],
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  keepNames: true,
  outfile: '.generated/quick-tests.mjs',
});
