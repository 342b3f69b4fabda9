// A new user pastes the first block of a page into a new project, and changes no setting.
import { join } from 'node:path';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import { openFolder } from './support/browser.js';
import { codeBlocks, promisedBy } from './support/markdown.js';
import { findNode24 } from './support/node-24.js';
import { createEmptyProject, createProject, install, writeFiles } from './support/project.js';
import { installed, run } from './support/run.js';

const BLOCKS = ['README.md', 'docs/guide.md'].map((page) => ({
  page,
  code: codeBlocks(page).find(({ language }) => language === 'ts')?.code ?? '',
}));

const ENUM = 'enum State { Idle }\nconsole.log(State.Idle);';

test.each(BLOCKS)('the first block of $page uses the library and prints', ({ code }) => {
  expect(code).toContain("from 'enum-fsm'");
  expect(promisedBy(code)).toContainEqual(expect.any(String));
});

describe('in a project made by create-vite', () => {
  let project: string;

  // The template chooses its own versions of TypeScript and Vite.
  beforeAll(async () => {
    const parent = await createEmptyProject();
    const options = ['--template', 'vanilla-ts', '--no-interactive', '--no-immediate'];
    await run(parent, installed('.bin/create-vite'), 'game', ...options);
    project = join(parent, 'game');
    await install(project, inject('tarball'));
  });

  async function build(code: string) {
    await writeFiles(project, { 'src/main.ts': code });
    await run(project, 'npm', 'run', 'build');
  }

  test.each(BLOCKS)('the first block of $page builds and runs', async ({ code }) => {
    await build(code);

    const { logs, errors } = await openFolder(join(project, 'dist'));

    await expect.poll(() => logs).toEqual(promisedBy(code));
    expect(errors).toEqual([]);
  });

  test('an enum is refused, as the README says', async () => {
    await expect(build(ENUM)).rejects.toThrow('erasableSyntaxOnly');
  });
});

describe("under Node 24's type stripping", () => {
  async function outputOf(code: string) {
    const node = await findNode24();
    const project = await createProject();
    await writeFiles(project, { 'main.ts': code });
    return (await run(project, node, 'main.ts')).trimEnd().split('\n');
  }

  test.each(BLOCKS)('the first block of $page runs', async ({ code }) => {
    expect(await outputOf(code)).toEqual(promisedBy(code));
  });

  test('an enum is refused, as the README says', async () => {
    await expect(outputOf(ENUM)).rejects.toThrow('ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX');
  });
});
