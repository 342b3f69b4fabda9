import { beforeAll, describe, expect, test } from 'vitest';
import { configure, tsc } from './support/compile.js';
import { consumer } from './support/library.js';
import { createProject, writeFiles } from './support/project.js';
import { installed, run } from './support/run.js';
import { EXPECTED, smoke } from './support/smoke.js';

const NODE16 = { module: 'node16', moduleResolution: 'node16' };
const NODE10 = { module: 'commonjs', moduleResolution: 'node10' };
// With `declaration`, the types inferred for a user's exports must be ones that they can name.
const EMIT = { declaration: true, outDir: 'out' };

let project: string;

beforeAll(async () => {
  project = await createProject();
  await writeFiles(project, {
    'package.json': JSON.stringify({ private: true }),
    'smoke.cts': consumer('smoke.ts'),
    'types.cts': consumer('types.ts'),
  });
});

test('runs under Jest with its defaults', async () => {
  await writeFiles(project, {
    'smoke.js': smoke('cjs'),
    'smoke.test.js': `
      test('smoke', async () => {
        const printed = new Promise((resolve) => jest.spyOn(console, 'log').mockImplementation(resolve));
        require('./smoke.js');
        process.stdout.write(await printed);
      }, 60_000);`,
  });

  const output = await run(project, process.execPath, installed('jest/bin/jest.js'));

  expect(JSON.parse(output)).toEqual(EXPECTED);
});

// The newest TypeScript no longer has node10.
test.each([
  { typescript: 'typescript-oldest', options: NODE10 },
  { typescript: 'typescript-oldest', options: NODE16 },
  { typescript: 'typescript-newest', options: NODE16 },
])(
  '$typescript compiles .cts files under $options.moduleResolution, and they run',
  async ({ typescript, options }) => {
    await configure(project, ['smoke.cts', 'types.cts'], { ...options, ...EMIT });

    const errors = await tsc(project, typescript);

    expect(errors).toBe('');
    expect(JSON.parse(await run(project, process.execPath, 'out/smoke.cjs'))).toEqual(EXPECTED);
  },
);

describe.each(['typescript-oldest', 'typescript-newest'])('%s', (typescript) => {
  test('takes what a .cts file made in an .mts file', async () => {
    await writeFiles(project, {
      'made.cts': `
        import { FSMError, defineFSM } from 'enum-fsm';
        import { stateOf } from 'enum-fsm/nest';
        export const door = defineFSM<'shut' | 'open'>({ initial: 'shut' });
        export const open = stateOf(door, 'open');
        export const codeOf = (error: FSMError) => error instanceof FSMError && error.code;`,
      'used.mts': `
        import { rules } from 'enum-fsm/rules';
        import { door, open } from './made.cjs';
        rules(door).after('shut', 1, open);
        // @ts-expect-error -- The door has no such state.
        rules(door).after('ajar', 1, open);`,
    });
    await configure(project, ['made.cts', 'used.mts'], { ...NODE16, ...EMIT });

    expect(await tsc(project, typescript)).toBe('');
  });
});
