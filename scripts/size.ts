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
  { imports: {}, limit: 5897 },
  { imports: { store: 'toStore' }, limit: 7050 },
  { imports: RULES, limit: 9550 },
  { imports: TREE, limit: 11_850 },
  { imports: SAVE, limit: 14_850 },
  { imports: { ...TREE, ...SAVE }, limit: 19_650 },
];

/** Their limits are for what they add to `createFSM`. */
const ADDITIONS: readonly Program[] = [
  { imports: { '.': 'during' }, limit: 1100 },
  { imports: { save: 'hydrate' }, limit: 250 },
  { imports: { delegate: 'delegate' }, limit: 800 },
  { imports: { timing: 'wait' }, limit: 1450 },
  { imports: { timing: 'realtime' }, limit: 1750 },
  { imports: { async: 'task' }, limit: 1950 },
  { imports: { bind: 'bind' }, limit: 1600 },
  { imports: { stack: 'push, pop' }, limit: 1800 },
  { imports: { sequence: 'sequence' }, limit: 2850 },
  { imports: { async: 'attempt, precondition, reached' }, limit: 2950 },
  { imports: { strategy: 'strategies' }, limit: 3750 },
  { imports: { inspect: 'trace' }, limit: 3200 },
  { imports: { chart: 'loadChart, parseTable' }, limit: 14_900 },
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
