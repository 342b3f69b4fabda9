import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { configure } from './support/compile.js';
import { createProject, writeFiles } from './support/project.js';
import { run } from './support/run.js';
import { goToDefinition } from './support/tsserver.js';

const IN_SOURCE = /node_modules\/enum-fsm\/src\/.+\.ts$/;

let project: string;

beforeAll(async () => {
  project = await createProject();
});

const read = (file: string) => readFileSync(file, 'utf8');
const lineOf = (file: string, line: number) => read(file).split('\n')[line - 1] ?? '';

test('every built file has a map, whose sources are in the package', () => {
  const dist = join(project, 'node_modules/enum-fsm/dist');
  const built = readdirSync(dist, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(js|ts)$/.test(name))
    .map((name) => join(dist, name));

  const sources = built.flatMap((file) => {
    const map = JSON.parse(read(`${file}.map`)) as { sources: string[] };
    // A minified file begins with a generated list of the subpaths, which is no file.
    return map.sources
      .filter((source) => source !== '<stdin>')
      .map((source) => join(dirname(file), source));
  });

  expect(sources).not.toEqual([]);
  expect(sources.filter((file) => !IN_SOURCE.test(file) || !existsSync(file))).toEqual([]);
});

describe.each([
  { format: 'the modules', load: 'await import', flags: [], entry: 'dist/index.js' },
  {
    format: 'the CommonJS copy',
    load: 'require',
    // Node's `require` would take the modules otherwise.
    flags: ['--no-experimental-require-module'],
    entry: 'dist/cjs/index.js',
  },
])('a stack trace through $format', ({ load, flags, entry }) => {
  test.each([
    { name: 'createFSM', call: "createFSM({ initial: 'c', states: ['a', 'b'] })" },
    { name: 'cooldown', call: "cooldown(createFSM({ initial: 'a' }), 'a', -1)" },
  ])('names the TypeScript of $name', async ({ name, call }) => {
    await writeFiles(project, {
      'throws.js': `
        import { createRequire } from 'node:module';
        const require = createRequire(import.meta.url);
        const { createFSM } = ${load}('enum-fsm');
        const { cooldown } = ${load}('enum-fsm/timing');
        console.log(require.resolve('enum-fsm'));
        try { ${call}; } catch (error) { console.log(error.stack); }`,
    });

    const output = await run(project, 'node', '--enable-source-maps', ...flags, 'throws.js');

    const frames = Array.from(output.matchAll(/([^\s(]+\/enum-fsm\/\S+):(\d+):\d+/g), (match) => ({
      file: String(match[1]),
      line: Number(match[2]),
    }));
    expect(output).toContain(entry);
    expect(frames.filter(({ file }) => !IN_SOURCE.test(file))).toEqual([]);
    expect(frames.map(({ file, line }) => lineOf(file, line))).toContainEqual(
      expect.stringContaining('new FSMError'),
    );
    expect(read(frames.at(-1)?.file ?? '')).toContain(`export function ${name}`);
  });
});

describe.each(['user.mts', 'user.cts'])('"go to definition" in %s', (user) => {
  test.each([
    { name: 'createFSM', specifier: 'enum-fsm', keyword: 'function' },
    { name: 'FSMError', specifier: 'enum-fsm', keyword: 'class' },
    { name: 'Visit', specifier: 'enum-fsm', keyword: 'interface' },
    { name: 'cooldown', specifier: 'enum-fsm/timing', keyword: 'function' },
  ])('reaches the TypeScript of $name', async ({ name, specifier, keyword }) => {
    const text = `import { ${name} } from '${specifier}';`;
    await writeFiles(project, { [user]: text });
    await configure(project, [user]);

    const file = join(project, user);
    const places = await goToDefinition({ file, line: 1, offset: text.indexOf(name) + 1 });

    expect(places).not.toEqual([]);
    for (const place of places) {
      expect(place.file).toMatch(IN_SOURCE);
      expect(lineOf(place.file, place.start.line)).toContain(`${keyword} ${name}`);
    }
  });
});
