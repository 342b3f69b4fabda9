// Prints what typical programs add to a bundle, minified and gzipped, and fails past a limit.
import { posix } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

interface Program {
  /** What it imports beside `createFSM`, by subpath. */
  readonly imports: Readonly<Record<string, string>>;
  /** In bytes, a little above its size. */
  readonly limit: number;
}

const RULES = { rules: 'rules, send' };
const SAVE = { save: 'save, restore' };
const TREE = { ...RULES, nest: 'nest' };

/** Their limits are for the whole bundle. */
const PROGRAMS: readonly Program[] = [
  { imports: {}, limit: 6500 },
  { imports: { store: 'toStore' }, limit: 7750 },
  { imports: RULES, limit: 10_500 },
  { imports: TREE, limit: 12_850 },
  { imports: SAVE, limit: 18_350 },
  { imports: { ...TREE, ...SAVE }, limit: 23_500 },
];

/** Their limits are for what they add to `createFSM`. */
const ADDITIONS: readonly Program[] = [
  { imports: { '.': 'during' }, limit: 1200 },
  { imports: { save: 'hydrate' }, limit: 600 },
  { imports: { delegate: 'delegate' }, limit: 850 },
  { imports: { timing: 'wait' }, limit: 1350 },
  { imports: { timing: 'realtime' }, limit: 1850 },
  { imports: { async: 'task' }, limit: 2100 },
  { imports: { bind: 'bind' }, limit: 1650 },
  { imports: { stack: 'push, pop' }, limit: 2000 },
  { imports: { sequence: 'sequence' }, limit: 2950 },
  { imports: { async: 'attempt, precondition, reached' }, limit: 3100 },
  { imports: { strategy: 'strategies' }, limit: 4000 },
  { imports: { inspect: 'trace' }, limit: 3450 },
  { imports: { chart: 'loadChart, parseTable' }, limit: 15_400 },
];

async function sizeOf(imports: Program['imports']): Promise<number> {
  const contents = [
    "export { createFSM } from 'enum-fsm';",
    ...Object.entries(imports).map(
      ([path, names]) => `export { ${names} } from '${posix.join('enum-fsm', path)}';`,
    ),
  ].join('\n');
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  return gzipSync(outputFiles.map(({ text }) => text).join(''), { level: 9 }).length;
}

function report(title: string, bytes: number, { limit }: Program): void {
  const isOver = bytes > limit;
  const verdict = isOver ? `  FAILS: ${bytes - limit} too many` : '';
  console.log(`${title.padEnd(48)}${String(bytes).padStart(6)} of ${limit} bytes${verdict}`);
  if (isOver) process.exitCode = 1;
}

for (const program of PROGRAMS) {
  const title = ['createFSM', ...Object.values(program.imports)].join(', ');
  report(title, await sizeOf(program.imports), program);
}
const core = await sizeOf({});
for (const addition of ADDITIONS) {
  const title = `+ ${Object.values(addition.imports).join(', ')}`;
  report(title, (await sizeOf(addition.imports)) - core, addition);
}
