// Two copies would not know each other's machines, so a program that mixes `import` and `require`
// has to get one.
import { build as esbuild } from 'esbuild';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build as vite } from 'vite';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import webpack from 'webpack';
import { ENTRY_POINTS } from './support/library.js';
import { settingWith } from './support/markdown.js';
import { bundleWithMetro } from './support/metro.js';
import { createEmptyProject, createProject, writeFiles } from './support/project.js';
import { installed, run } from './support/run.js';
import { EXPECTED, smoke } from './support/smoke.js';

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

describe('Yarn', () => {
  /** Installs the library with Yarn, and gives the function that runs a file under it. */
  async function installWith(setting: string) {
    const folder = await createEmptyProject();
    const yarn = (...args: string[]) => run(folder, installed('.bin/yarn'), ...args);
    await writeFiles(folder, {
      ...FILES,
      'smoke.js': smoke('esm'),
      'smoke.cjs': smoke('cjs'),
      '.yarnrc.yml': `enableNetwork: false\nglobalFolder: ./global\n${setting}`,
    });
    await yarn('add', `enum-fsm@file:${inject('tarball')}`);
    return (file: string) => yarn('node', file);
  }

  test("with Plug'n'Play runs either import or require, and loads two copies for both", async () => {
    const outputOf = await installWith('');

    expect(JSON.parse(await outputOf('smoke.js'))).toEqual(EXPECTED);
    expect(JSON.parse(await outputOf('smoke.cjs'))).toEqual(EXPECTED);
    expect(await outputOf('mixed.js')).toBe('two copies\n');
  });

  test('loads one copy with the setting in hosts.md', async () => {
    const outputOf = await installWith(settingWith('nodeLinker'));

    expect(await outputOf('mixed.js')).toBe('one copy\n');
  });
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

test.each([
  { conditions: ['react-native'], copies: 'one copy' },
  { conditions: [], copies: 'two copies' },
])('Metro with the conditions $conditions bundles $copies', async ({ conditions, copies }) => {
  const resolver = { unstable_conditionNames: conditions };

  const bundle = await bundleWithMetro(project, 'mixed.js', resolver);

  expect(await run(project, process.execPath, bundle)).toBe(`${copies}\n`);
});

test.each(['rules(machine)', 'save(machine)', 'wait(visit, 1)'])(
  '%s names the second copy, if that is where its argument is from',
  async (call) => {
    await writeFiles(project, {
      'foreign.js': `
        import { rules } from 'enum-fsm/rules';
        import { save } from 'enum-fsm/save';
        import { wait } from 'enum-fsm/timing';
        import required from './required.cjs';
        let visit;
        const machine = required[0].createFSM({ initial: 'a' });
        machine.on('a', { enter: (given) => void (visit = given) }).start();
        try {
          await ${call};
        } catch (error) {
          console.log(error.code, error.message);
        }`,
    });
    const args = ['--no-experimental-require-module', 'foreign.js'];

    const output = await run(project, process.execPath, ...args);

    expect(output).toMatch(/^invalid-argument .*second copy of enum-fsm/);
  },
);
