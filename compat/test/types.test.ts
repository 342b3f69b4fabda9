import { beforeAll, describe, expect, test } from 'vitest';
import { SOURCES, STRICTEST } from '../../test/types/matrix.js';
import { RESOLUTIONS, configure, tsc } from './support/compile.js';
import { consumer, missedBy } from './support/library.js';
import { createProject, writeFiles } from './support/project.js';

const source = consumer('types.ts');
let project: string;

beforeAll(async () => {
  project = await createProject();
  await writeFiles(project, { ...SOURCES, 'types.ts': source });
});

test('the consumer imports every subpath', () => {
  expect(missedBy(source)).toEqual([]);
});

describe.each(['typescript-oldest', 'typescript-newest'])('%s', (typescript) => {
  test.each(Object.entries(RESOLUTIONS))('compiles it with %s resolution', async (_, options) => {
    // With `declaration`, the types inferred for a user's exports must be ones that they can name.
    await configure(project, ['types.ts'], { ...options, declaration: true, outDir: 'out' });
    expect(await tsc(project, typescript)).toBe('');
  });

  test.each([
    ['strict', { noEmit: true }],
    ['strictest', { ...STRICTEST, emitDeclarationOnly: true, outDir: 'out' }],
  ])('passes the type matrix with %s options', async (_, options) => {
    await configure(project, Object.keys(SOURCES), options);
    expect(await tsc(project, typescript)).toBe('');
  });
});
