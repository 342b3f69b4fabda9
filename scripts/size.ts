// Prints what typical programs add to a bundle, minified and gzipped, and fails if one has grown.
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

interface Program {
  /** What it imports beside `createFSM`, by subpath. */
  readonly imports: Readonly<Record<string, string>>;
  readonly budget: number;
  /** By how much it is known to miss its budget. Lower this as it shrinks. */
  readonly knownExcess?: number;
}

const RULES = { rules: 'rules, send' };
const TREE = { ...RULES, nest: 'nest' };

/** Their budgets are for the whole bundle. */
const PROGRAMS: readonly Program[] = [
  { imports: {}, budget: 3500, knownExcess: 1110 },
  { imports: { store: 'toStore' }, budget: 4300, knownExcess: 1130 },
  { imports: RULES, budget: 6100, knownExcess: 1010 },
  { imports: TREE, budget: 8000, knownExcess: 1170 },
  { imports: { ...TREE, save: 'save, restore' }, budget: 11_200, knownExcess: 5310 },
];

/** Their budgets are for what they add to `createFSM`. */
const ADDITIONS: readonly Program[] = [
  { imports: { save: 'hydrate' }, budget: 500 },
  { imports: { delegate: 'delegate' }, budget: 1000 },
  { imports: { timing: 'wait' }, budget: 1000 },
  { imports: { bind: 'bind' }, budget: 1000, knownExcess: 530 },
  { imports: { stack: 'push, pop' }, budget: 1800 },
  { imports: { sequence: 'sequence' }, budget: 2600 },
  { imports: { async: 'attempt, precondition, reached' }, budget: 2600 },
  { imports: { strategy: 'strategies' }, budget: 3400 },
  { imports: { inspect: 'trace' }, budget: 2200, knownExcess: 320 },
  { imports: { chart: 'loadChart, parseTable' }, budget: 12_000, knownExcess: 1970 },
];

async function sizeOf(imports: Program['imports']): Promise<number> {
  const contents = [
    "export { createFSM } from 'enum-fsm';",
    ...Object.entries(imports).map(
      ([path, names]) => `export { ${names} } from 'enum-fsm/${path}';`,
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

function report(title: string, bytes: number, { budget, knownExcess = 0 }: Program): void {
  const hasGrown = bytes > budget + knownExcess;
  const excess = bytes > budget ? `, over by ${bytes - budget}` : '';
  const verdict = hasGrown ? `  FAILS: at most ${budget + knownExcess} is accepted` : '';
  console.log(
    `${title.padEnd(48)}${String(bytes).padStart(6)} of ${budget} bytes${excess}${verdict}`,
  );
  if (hasGrown) process.exitCode = 1;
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
