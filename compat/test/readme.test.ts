import { pathToFileURL } from 'node:url';
import { expect, inject, test } from 'vitest';
import { configure, tsc } from './support/compile.js';
import { codeBlocks, promisedBy } from './support/markdown.js';
import { createProject, writeFiles } from './support/project.js';
import { ROOT, run } from './support/run.js';

const example = codeBlocks('README.md').find(({ language }) => language === 'ts')?.code ?? '';

const promised = promisedBy(example);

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
