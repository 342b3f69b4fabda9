// Cocos Creator compiles dependencies with Babel's loose mode, which takes every iterable for an array.
import { transformSync } from '@babel/core';
import { build } from 'esbuild';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { createProject, linkPackages, writeFiles } from './support/project.js';
import { ROOT, installed, run } from './support/run.js';
import { EXPECTED, smoke } from './support/smoke.js';

const PROGRAMS = 60;

const WRITE_LOGS = `
  import { writeFileSync } from 'node:fs';
  import { current } from './test/mixed/libraries.js';
  import { runProgram } from './test/mixed/program.js';
  const logs = [];
  for (let seed = 1; seed <= ${PROGRAMS}; seed++) logs.push(await runProgram(current, seed));
  writeFileSync('logs.json', JSON.stringify(logs));`;

function loosen(code: string) {
  const presets = [[installed('@babel/preset-env'), { loose: true, modules: false }]];
  return transformSync(code, { presets, configFile: false, babelrc: false })?.code ?? '';
}

function loosenModules(folder: string) {
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (!name.endsWith('.js') || /^cjs|\.min\./.test(name)) continue;
    const file = join(folder, name);
    writeFileSync(file, loosen(readFileSync(file, 'utf8')));
  }
}

let project: string;
let expected: string[][];

async function logsOfMixedPrograms(): Promise<string[][]> {
  await run(project, process.execPath, 'mixed.js');
  return JSON.parse(readFileSync(join(project, 'logs.json'), 'utf8'));
}

beforeAll(async () => {
  project = await createProject();
  await linkPackages(project, ['vitest']);
  await writeFiles(project, { 'smoke.js': smoke('esm') });
  await build({
    stdin: { contents: WRITE_LOGS, resolveDir: ROOT },
    outfile: join(project, 'mixed.js'),
    bundle: true,
    format: 'esm',
    platform: 'node',
    external: ['enum-fsm', 'vitest'],
    tsconfigRaw: {},
  });
  expected = await logsOfMixedPrograms();
  loosenModules(join(project, 'node_modules/enum-fsm/dist'));
});

test('this mode gets the spread of a set wrong', () => {
  expect(loosen('[...new Set()]')).toContain('[].concat(new Set())');
});

test('the mixed programs give the same logs', async () => {
  const actual = await logsOfMixedPrograms();

  expect(expected.flat().length).toBeGreaterThan(PROGRAMS * 100);
  expected.forEach((log, index) => {
    expect(actual[index], `the program of seed ${index + 1}`).toEqual(log);
  });
});

test('every subpath works', async () => {
  expect(JSON.parse(await run(project, process.execPath, 'smoke.js'))).toEqual(EXPECTED);
});
