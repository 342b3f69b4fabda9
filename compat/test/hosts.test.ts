// The settings are read from docs/hosts.md, so that the page cannot go wrong unseen.
import { runInNewContext } from 'node:vm';
import { beforeAll, describe, expect, test } from 'vitest';
import { settingWith } from './support/markdown.js';
import { bundleWithMetro } from './support/metro.js';
import { createProject, linkPackages, writeFiles } from './support/project.js';
import { installed, run } from './support/run.js';
import { EXPECTED, smoke } from './support/smoke.js';

let project: string;

beforeAll(async () => {
  project = await createProject();
  await writeFiles(project, { 'smoke.js': smoke('esm') });
});

const resultOf = async (file: string): Promise<unknown> =>
  JSON.parse(await run(project, process.execPath, file));

// package.json holds @lezer/lr back, as Parcel 2.16 cannot read any package.json with its 1.4.14.
describe('Parcel', () => {
  async function bundleWith(setting: object) {
    const manifest = { type: 'module', dependencies: { 'enum-fsm': '*' }, ...setting };
    await writeFiles(project, { 'package.json': JSON.stringify(manifest) });
    const options = ['--no-autoinstall', '--no-cache', '--no-optimize', '--no-source-maps'];
    await run(project, installed('.bin/parcel'), 'build', 'smoke.js', ...options);
  }

  test('finds no subpath by default', async () => {
    await expect(bundleWith({})).rejects.toThrow(/Failed to resolve 'enum-fsm\/\w+'/);
  });

  test('bundles every subpath with the setting', async () => {
    await bundleWith(JSON.parse(settingWith('@parcel')));

    expect(await resultOf('dist/smoke.js')).toEqual(EXPECTED);
  });
});

describe('Metro', () => {
  const BEFORE_0_82 = {
    unstable_enablePackageExports: false,
    unstable_conditionNames: ['require', 'import', 'react-native'],
  };

  test('finds no subpath with its older defaults', async () => {
    await expect(bundleWithMetro(project, 'smoke.js', BEFORE_0_82)).rejects.toThrow(
      /Unable to resolve module enum-fsm\/\w+/,
    );
  });

  test('bundles every subpath with the setting', async () => {
    const module = { exports: { resolver: {} } };
    runInNewContext(settingWith('module.exports'), { module });
    const resolver = { ...BEFORE_0_82, ...module.exports.resolver };

    const bundle = await bundleWithMetro(project, 'smoke.js', resolver);

    expect(await resultOf(bundle)).toEqual(EXPECTED);
  });
});

describe("with React Native's AbortController", () => {
  beforeAll(async () => {
    // React Native installs this package as its globals.
    await linkPackages(project, ['abort-controller']);
    await writeFiles(project, {
      'globals.cjs': `
        const { AbortController, AbortSignal } = require('abort-controller');
        Object.assign(globalThis, { AbortController, AbortSignal });`,
      'reached.js': `
        import { createFSM } from 'enum-fsm';
        import { reached } from 'enum-fsm/async';
        const machine = createFSM({ states: ['a', 'b'], initial: 'a' }).start();
        const controller = new AbortController();
        const { signal } = controller;
        const before = reached(machine, 'b', { signal });
        controller.abort();
        const after = reached(machine, 'b', { signal });
        const results = await Promise.allSettled([before, after]);
        console.log('reason' in signal, ...results.map(({ reason }) => reason?.name));`,
    });
  });

  const outputOf = (file: string) => run(project, process.execPath, '-r', './globals.cjs', file);

  test('every subpath works', async () => {
    expect(JSON.parse(await outputOf('smoke.js'))).toEqual({
      ...EXPECTED,
      // The smoke test's own call of `throwIfAborted`, which this signal lacks.
      abortedWait: { reason: 'AbortError', errors: [{}] },
    });
  });

  test('reached rejects with an AbortError, although the signal has no reason', async () => {
    expect(await outputOf('reached.js')).toBe('false AbortError AbortError\n');
  });
});
