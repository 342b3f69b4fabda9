import { pathToFileURL } from 'node:url';
import { expect, inject, test } from 'vitest';
import { configure, tsc } from './support/compile.js';
import { codeBlocks } from './support/markdown.js';
import { createProject, writeFiles } from './support/project.js';
import { ROOT, run } from './support/run.js';

const example = codeBlocks('README.md').find(({ language }) => language === 'ts')?.code ?? '';

/** What the example says that it prints, in a comment after each `console.log`. */
const promised = example
  .split(/\r?\n/)
  .filter((line) => line.includes('console.log('))
  .map((line) => / \/\/ (.*)$/.exec(line)?.[1]);

test.each([
  ['its tarball', inject('tarball')],
  // npm clones the last commit and builds it with `prepare`, so uncommitted changes are not in it.
  ['a git URL', `git+${pathToFileURL(ROOT).href}`],
])("the README's example prints what it says, installed from %s", async (_, source) => {
  expect(promised, 'the example must print something').not.toEqual([]);

  const project = await createProject(source);
  await writeFiles(project, { 'example.ts': example });
  await configure(project, ['example.ts']);
  await tsc(project);
  const output = await run(project, process.execPath, 'example.js');
  expect(output.trimEnd().split('\n')).toEqual(promised);
});
