import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { runInNewContext } from 'node:vm';
import { beforeAll, expect, test } from 'vitest';
import { openPage } from './support/browser.js';
import { ENTRY_POINTS, consumer, manifest, missedBy } from './support/library.js';
import { createProject, writeFiles } from './support/project.js';
import { installed, run } from './support/run.js';
import { EXPECTED, smoke } from './support/smoke.js';

const PACKAGE = '/node_modules/enum-fsm';
const GLOBAL_BUILD = posix.join(PACKAGE, manifest.unpkg);
const SMOKE_ON_GLOBAL = `((require) => { ${smoke('cjs')} })(() => EnumFSM);`;

let project: string;

beforeAll(async () => {
  project = await createProject();
  await writeFiles(project, {
    'smoke.js': smoke('esm'),
    'smoke.cjs': smoke('cjs'),
    'smoke-global.js': SMOKE_ON_GLOBAL,
  });
});

/** A page that runs the smoke test as a module, with each specifier mapped to a file of the package. */
function modulePage(fileOf: (entry: { esm: string }) => string) {
  const imports = Object.fromEntries(
    ENTRY_POINTS.map((entry) => [entry.specifier, posix.join(PACKAGE, fileOf(entry))]),
  );
  return `<script type="importmap">${JSON.stringify({ imports })}</script>
    <script type="module" src="smoke.js"></script>`;
}

test('the smoke test imports every subpath', () => {
  expect(missedBy(consumer('smoke.ts'))).toEqual([]);
});

test.each([
  ['Node with import', process.execPath, ['smoke.js']],
  ['Node with require', process.execPath, ['smoke.cjs']],
  ['Node as CommonJS alone', process.execPath, ['--no-experimental-require-module', 'smoke.cjs']],
  ['Bun', installed('.bin/bun'), ['--no-install', 'smoke.js']],
  ['Deno with no permissions', installed('.bin/deno'), ['run', '--no-prompt', 'smoke.js']],
])('runs in %s', async (_, program, args) => {
  expect(JSON.parse(await run(project, program, ...args))).toEqual(EXPECTED);
});

test.each([
  ['its modules', modulePage(({ esm }) => esm)],
  ['the minified module', modulePage(() => 'dist/enum-fsm.min.js')],
  [
    'a script tag',
    `<script src="${GLOBAL_BUILD}"></script><script src="smoke-global.js"></script>`,
  ],
])('runs in Chromium from %s', async (_, body) => {
  const { logs, errors } = await openPage(project, body);

  await expect.poll(() => [...logs, ...errors]).not.toEqual([]);
  expect(errors).toEqual([]);
  expect(logs.map((line) => JSON.parse(line))).toEqual([EXPECTED]);
});

// `export *` drops a name in silence if two subpaths export it.
test('the global has the names of every subpath', async () => {
  const specifiers = JSON.stringify(ENTRY_POINTS.map(({ specifier }) => specifier));
  const listNames = `JSON.stringify(${specifiers}.flatMap((name) => Object.keys(require(name))))`;
  const names: string[] = JSON.parse(await run(project, process.execPath, '--print', listNames));
  const host = { EnumFSM: {} };

  runInNewContext(readFileSync(join(project, GLOBAL_BUILD), 'utf8'), host);

  expect(Object.keys(host.EnumFSM).sort()).toEqual(names.sort());
});

test('in a host with only the language, all works but signals, realtime and bytes', async () => {
  const library = readFileSync(join(project, GLOBAL_BUILD), 'utf8');
  const lacking = (name: string) => ({ failed: expect.stringContaining(name) });

  const printed = await new Promise<string>((log) => {
    runInNewContext(library + SMOKE_ON_GLOBAL, { console: { log }, TextEncoder });
  });

  expect(JSON.parse(printed)).toEqual({
    ...EXPECTED,
    hooks: lacking('AbortController'),
    abortedWait: lacking('setTimeout'), // The smoke test's own call.
    realtime: lacking('performance'),
    tables: lacking('needs TextDecoder'),
  });
});
