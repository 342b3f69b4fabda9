import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, inject, test } from 'vitest';
import { configure, tsc } from './support/compile.js';
import { manifest } from './support/library.js';
import { codeBlocks, promisedBy, settingWith } from './support/markdown.js';
import { createEmptyProject, createProject, writeFiles } from './support/project.js';
import { ROOT, installed, run, runForBoth } from './support/run.js';

const example = codeBlocks('README.md').find(({ language }) => language === 'ts')?.code ?? '';

const promised = promisedBy(example);

const commands = codeBlocks('README.md')
  .filter(({ language }) => language === 'sh')
  .flatMap(({ code }) => code.split(/\r?\n/));

async function outputOfExample(project: string) {
  await writeFiles(project, { 'example.ts': example });
  await configure(project, ['example.ts']);
  await tsc(project);
  const output = await run(project, process.execPath, 'example.js');
  return output.trimEnd().split('\n');
}

test.each([
  { manager: 'npm', program: 'npm' },
  { manager: 'pnpm', program: installed('.bin/pnpm') },
  { manager: 'bun', program: installed('.bin/bun') },
])("the README's example runs, installed as it says by $manager", async ({ manager, program }) => {
  const line = commands.find((text) => text.startsWith(`${manager} `) && text.includes('.tgz'));
  const [, verb = '', path = ''] = line?.split(/ +/) ?? [];
  const project = await createEmptyProject();

  await run(project, program, verb, inject('tarball'));

  expect(basename(path).replace('VERSION', manifest.version)).toBe(basename(inject('tarball')));
  expect(await outputOfExample(project)).toEqual(promised);
});

// npm 11 warns of a `prepare` script in a tarball, so the build is in `prepack` and `postprepare`.
test('npm installs the tarball with no warning', async () => {
  const project = await createEmptyProject();

  const { stderr } = await runForBoth(project, 'npm', 'install', '--no-audit', inject('tarball'));

  expect(stderr).not.toMatch(/warn.*(enum-fsm|scripts)/);
});

test("the README's links lead to files of the installed package", async () => {
  const library = join(await createProject(), 'node_modules/enum-fsm');
  const readme = readFileSync(join(library, 'README.md'), 'utf8');

  const targets = readme.match(/(?<=\]\()(?!https?:)[^)#]+/g) ?? [];

  expect(targets).toContain('docs/guide.md');
  expect(targets.filter((target) => !existsSync(join(library, target)))).toEqual([]);
});

// npm clones the last commit and builds it with `postprepare`, so uncommitted changes are not in it.
test('an install from git by npm has the modules and the CommonJS build', async () => {
  const project = await createProject(`git+${pathToFileURL(ROOT).href}`);

  const args = ['--no-experimental-require-module', '-p', "typeof require('enum-fsm').createFSM"];
  expect(await run(project, process.execPath, ...args)).toBe('function\n');
  expect(await outputOfExample(project)).toEqual(promised);
});

describe('from git, with Bun,', () => {
  test('a direct install has no build', async () => {
    const project = await createEmptyProject();

    await run(project, installed('.bin/bun'), 'add', `git+${pathToFileURL(ROOT).href}`);

    const library = join(project, 'node_modules/enum-fsm');
    expect(existsSync(join(library, 'src'))).toBe(true);
    expect(existsSync(join(library, 'dist'))).toBe(false);
  });

  test("the commands in hosts.md install a package that runs the README's example", async () => {
    const project = await createEmptyProject();
    const lines = settingWith('bun add')
      .replace('URL', pathToFileURL(ROOT).href)
      .replace('VERSION', manifest.version)
      .split(/\r?\n/)
      .filter(Boolean);
    expect(lines).not.toEqual([]);

    for (const [program = '', ...args] of lines.map((line) => line.split(' '))) {
      await run(project, program === 'bun' ? installed('.bin/bun') : program, ...args);
    }

    await writeFiles(project, { 'example.ts': example });
    const output = await run(project, installed('.bin/bun'), '--no-install', 'example.ts');
    expect(output.trimEnd().split('\n')).toEqual(promised);
  });
});
