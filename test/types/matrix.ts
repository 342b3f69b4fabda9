// Writes the type tests as source files, for any version of the compiler to check.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { CellFile } from './cell.js';
import { SHAPES, type Shape } from './shapes.js';

const pathsIn = (folder: string) =>
  readdirSync(join(import.meta.dirname, folder)).map((name) => ({
    name,
    path: join(import.meta.dirname, folder, name),
  }));

export const CELL_FILES = await Promise.all(
  pathsIn('cells').map(async ({ name, path }) => ({ name, ...((await import(path)) as CellFile) })),
);

const IMPORTS = new Set(
  [{ 'enum-fsm': ['createFSM', 'defineFSM'] }, ...CELL_FILES.map(({ imports }) => imports ?? {})]
    .flatMap((imports) => Object.entries(imports))
    .flatMap(([module, names]) => names.map((name) => `import { ${name} } from '${module}';`)),
);

function programOf(shape: Shape): string {
  const cells = CELL_FILES.flatMap((file) => file.cells(shape)).flatMap((cell) => cell || []);
  const accepted = new Set(cells.map((cell) => `${cell.accepted};`));
  const rejected = cells.map((cell) => `// @ts-expect-error\n${cell.rejected};`);
  return [...IMPORTS, shape.declarations, ...accepted, ...rejected].join('\n');
}

/** By file name: a program for each shape, and those in `programs/`. All must compile cleanly. */
export const SOURCES: Record<string, string> = Object.fromEntries([
  ...SHAPES.map((shape) => [`${shape.name}.ts`, programOf(shape)] as const),
  ...pathsIn('programs').map(({ name, path }) => [name, readFileSync(path, 'utf8')] as const),
]);

/** The options, beyond `strict`, that change how the library's types are read. */
export const STRICTEST = {
  exactOptionalPropertyTypes: true,
  declaration: true,
  skipLibCheck: false,
};

/** Puts the call under each error that `tsc` printed, as the generated files are not kept. */
export function withSourceLines(output: string): string {
  return output.replace(/^(\S+)\((\d+),\d+\).*/gm, (error, file: string, line: string) => {
    const lines = SOURCES[file]?.split('\n').slice(Number(line) - 1) ?? [];
    const call = lines.find((text) => !text.includes('@ts-expect-error'));
    return call ? `${error}\n  > ${call}` : error;
  });
}
