import { transformSync } from 'esbuild';
import { posix } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { openPage } from './support/browser.js';
import { ENTRY_POINTS, consumer, missedBy } from './support/library.js';
import { createProject, writeFiles } from './support/project.js';
import { installed, run } from './support/run.js';

const EXPECTED = {
  hooks: ['abort', 'exit to run', 'enter from idle'],
  asyncExit: ['idle', 'run', 'run'],
  errors: ['FSMError: unknown-state', 'AggregateError: 2'],
  rules: { taken: true, ticks: 30 },
  abortedWait: { reason: 'AbortError', errors: [] },
  clock: 'run',
  nest: [['run', 'slow']],
  stack: [['idle', 'run'], ['idle']],
  strategy: 'run',
  store: ['idle', 'run'],
  bind: 1,
  tables: ['Éveillé', 'Éveillé', 'Éveillé', 'Éveillé'],
  badCharts: ['ChartError: 1', 'ChartError: 1'],
  save: ['run', 0.25],
  inspect: {
    why: expect.stringContaining('when moving'),
    diagram: expect.stringContaining('[*] -->'),
    visited: ['idle', 'run'],
  },
};

const source = consumer('smoke.ts');
let project: string;

beforeAll(async () => {
  project = await createProject();
  // Not bundled: each runtime resolves and loads the package's own files.
  await writeFiles(project, {
    'smoke.js': transformSync(source, { loader: 'ts', format: 'esm' }).code,
    'smoke.cjs': transformSync(source, { loader: 'ts', format: 'cjs' }).code,
  });
});

test('the smoke test imports every subpath', () => {
  expect(missedBy(source)).toEqual([]);
});

test.each([
  ['Node with import', process.execPath, ['smoke.js']],
  ['Node with require', process.execPath, ['smoke.cjs']],
  ['Bun', installed('.bin/bun'), ['--no-install', 'smoke.js']],
  ['Deno with no permissions', installed('.bin/deno'), ['run', '--no-prompt', 'smoke.js']],
])('runs in %s', async (_, program, args) => {
  expect(JSON.parse(await run(project, program, ...args))).toEqual(EXPECTED);
});

test('runs in Chromium', async () => {
  const imports = Object.fromEntries(
    ENTRY_POINTS.map(({ specifier, file }) => [
      specifier,
      posix.join('/node_modules/enum-fsm', file),
    ]),
  );
  const { logs, errors } = await openPage(
    project,
    `<script type="importmap">${JSON.stringify({ imports })}</script>
     <script type="module" src="smoke.js"></script>`,
  );
  await expect.poll(() => [...logs, ...errors]).not.toEqual([]);
  expect(errors).toEqual([]);
  expect(logs.map((line) => JSON.parse(line))).toEqual([EXPECTED]);
});
