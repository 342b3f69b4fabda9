// Prints what each import adds to a bundle, minified and gzipped, and fails if one is over budget.
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const CORE = "export { createFSM } from 'enum-fsm';";
const CORE_BUDGET = 3200;

/** On top of the core, with all that the subpath exports and imports. */
const BUDGETS = {
  rules: 3400,
  timing: 3400,
  nest: 3200,
  stack: 2200,
  strategy: 3900,
  store: 1500,
  bind: 1000,
  chart: 12000,
  save: 8000,
  inspect: 5800,
};

async function sizeOf(contents: string): Promise<number> {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  return gzipSync(outputFiles.map(({ text }) => text).join(''), { level: 9 }).length;
}

function report(name: string, bytes: number, budget: number): void {
  console.log(
    `${name.padEnd(20)}${String(bytes).padStart(6)} of ${budget} bytes${bytes > budget ? '  OVER BUDGET' : ''}`,
  );
  if (bytes > budget) process.exitCode = 1;
}

const core = await sizeOf(CORE);
report('createFSM', core, CORE_BUDGET);
for (const [subpath, budget] of Object.entries(BUDGETS)) {
  report(
    `+ ${subpath}`,
    (await sizeOf(`${CORE} export * from 'enum-fsm/${subpath}';`)) - core,
    budget,
  );
}
