// Times the type check of a machine of 200 states with `allow`, beside that of an empty file.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';

const COUNT = 200;
const BUDGET_SECONDS = 3;
const FLAGS =
  '--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --target es2022'.split(' ');

const state = (index: number): string => `'s${index % COUNT}'`;
const perState = (line: (index: number) => string, separator: string): string =>
  Array.from({ length: COUNT }, (_, index) => line(index)).join(separator);

const machine = `import { createFSM } from 'enum-fsm';
type State = ${perState(state, ' | ')};
export const fsm = createFSM<State, { context: { x: number }; data: { s7: number } }>({ initial: 's0', context: { x: 0 } })
  .allow({ ${perState((index) => `${state(index)}: [${[0, 1, 2, 3].map((step) => state(index + step * 11 + 10)).join(', ')}, 's0']`, ',\n')} })
  ${perState((index) => `.on(${state(index)}, { update({ go, context }) { if (context.x) go('s0'); } })`, '\n')};`;

function secondsFor(name: string, text: string): number {
  const file = `.generated/${name}.ts`;
  writeFileSync(file, text);
  const runs = Array.from({ length: 3 }, () => {
    const start = performance.now();
    execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...FLAGS, file], {
      stdio: 'inherit',
    });
    return (performance.now() - start) / 1000;
  });
  return Math.min(...runs);
}

mkdirSync('.generated', { recursive: true });
const empty = secondsFor('empty', 'export {};');
const large = secondsFor('large', machine);
console.log(`An empty file: ${empty.toFixed(2)} s. ${COUNT} states: ${large.toFixed(2)} s.`);
if (large - empty > BUDGET_SECONDS)
  throw new Error(`That is more than ${BUDGET_SECONDS} s longer.`);
