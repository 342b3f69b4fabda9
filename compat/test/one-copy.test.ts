// Two copies would not know each other's machines, so a program that mixes `import` and `require`
// has to get one.
import { build as esbuild } from 'esbuild';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build as vite } from 'vite';
import { beforeAll, expect, test } from 'vitest';
import webpack from 'webpack';
import { ENTRY_POINTS } from './support/library.js';
import { createProject, writeFiles } from './support/project.js';
import { installed, run } from './support/run.js';

const specifiers = ENTRY_POINTS.map(({ specifier }) => specifier);

const FILES = {
  'required.cjs': `module.exports = [${specifiers.map((name) => `require('${name}')`).join()}];`,
  'mixed.js': `
    ${specifiers.map((name, index) => `import * as entry${index} from '${name}';`).join('\n')}
    import required from './required.cjs';
    const imported = [${specifiers.map((_, index) => `entry${index}`).join()}];
    const isShared = (entry, index) =>
      Object.keys(entry).every((name) => entry[name] === required[index][name]);
    console.log(imported.every(isShared) ? 'one copy' : 'two copies');`,
};

let project: string;

beforeAll(async () => {
  project = await createProject();
  await writeFiles(project, FILES);
});

test.each([
  ['Node', process.execPath, []],
  ['Bun', installed('.bin/bun'), ['--no-install']],
  ['Deno', installed('.bin/deno'), ['run', '--no-prompt', '--allow-read']],
])('%s loads one copy', async (_, program, args) => {
  expect(await run(project, program, ...args, 'mixed.js')).toBe('one copy\n');
});

test('the check sees two copies where require cannot load a module', async () => {
  const args = ['--no-experimental-require-module', 'mixed.js'];

  expect(await run(project, process.execPath, ...args)).toBe('two copies\n');
});

const withEsbuild = (platform: 'browser' | 'node') => (entry: string, file: string) =>
  esbuild({ entryPoints: [entry], outfile: join(project, file), bundle: true, platform });

const withVite = (input: string, file: string) =>
  vite({
    root: project,
    logLevel: 'silent',
    build: {
      outDir: '.',
      emptyOutDir: false,
      rolldownOptions: { input, output: { format: 'iife', entryFileNames: file } },
    },
  });

const withWebpack = (entry: string, filename: string) =>
  promisify<webpack.Configuration, unknown>(webpack)({
    mode: 'none',
    entry,
    output: { path: project, filename },
  });

test.each([
  ['esbuild for browsers', withEsbuild('browser')],
  ['esbuild for Node', withEsbuild('node')],
  ['Vite', withVite],
  ['webpack', withWebpack],
])('%s bundles one copy', async (name, bundle) => {
  const file = `${name.replaceAll(' ', '-')}.cjs`;

  await bundle(join(project, 'mixed.js'), file);

  expect(await run(project, process.execPath, file)).toBe('one copy\n');
});
