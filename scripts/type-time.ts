// Times the type check of a machine of 200 states with `allow`, and counts its work.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';

const COUNT = 200;
const BUDGET_SECONDS = 3;
const FLAGS =
  '--ignoreConfig --extendedDiagnostics --noEmit --strict --skipLibCheck --module nodenext --target es2022'.split(
    ' ',
  );

const state = (index: number): string => `'s${index % COUNT}'`;
const perState = (line: (index: number) => string, separator: string): string =>
  Array.from({ length: COUNT }, (_, index) => line(index)).join(separator);

const machine = `import { createFSM } from 'enum-fsm';
type State = ${perState(state, ' | ')};
export const fsm = createFSM<State, { context: { x: number }; data: { s7: number } }>({ initial: 's0', context: { x: 0 } })
  .allow({ ${perState((index) => `${state(index)}: [${[0, 1, 2, 3].map((step) => state(index + step * 11 + 10)).join(', ')}, 's0']`, ',\n')} })
  ${perState((index) => `.on(${state(index)}, { update({ go, context }) { if (context.x) go('s0'); } })`, '\n')};`;

interface Cost {
  seconds: number;
  /** Unlike the time, this is the same on every run. */
  instantiations: number;
}

function costOf(name: string, text: string): Cost {
  const file = `.generated/${name}.ts`;
  writeFileSync(file, text);
  const reports = Array.from({ length: 3 }, () => {
    const tsc = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', ...FLAGS, file], {
      encoding: 'utf8',
    });
    if (tsc.status !== 0) throw new Error(`${file} does not compile.\n${tsc.stdout}${tsc.stderr}`);
    return tsc.stdout;
  });
  const least = (figure: RegExp): number =>
    Math.min(...reports.map((report) => Number(figure.exec(report)?.[1])));
  return {
    seconds: least(/^Check time: +([\d.]+)/m),
    instantiations: least(/^Instantiations: +(\d+)/m),
  };
}

mkdirSync('.generated', { recursive: true });
const { seconds, instantiations } = costOf('large', machine);
console.log(`${COUNT} states: checked in ${seconds} s, with ${instantiations} instantiations.`);
if (!(seconds <= BUDGET_SECONDS)) throw new Error(`That is not within ${BUDGET_SECONDS} s.`);
