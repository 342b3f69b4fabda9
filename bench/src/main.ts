// Runs the plan, or the works named as arguments, and prints one table.
import { fork, type ChildProcess } from 'node:child_process';
import { cpus } from 'node:os';
import { LIBRARIES, PLAN, type Figure, type Library, type Row } from './plan.js';

/** Each heat has new processes, because V8 does not optimize the same way twice. */
const HEATS = 3;
const ROUNDS = 8;

function reply(worker: ChildProcess): Promise<number> {
  return new Promise((resolve, reject) => {
    const onExit = (): void => {
      reject(new Error(`${worker.spawnargs.join(' ')} died`));
    };
    worker.once('exit', onExit).once('message', (value) => {
      worker.off('exit', onExit);
      resolve(value as number);
    });
  });
}

/** Starts a process for each library, checks their work, and adds their rounds to `figures`. */
async function runHeat(row: Row, figures: Map<Library, number[]>): Promise<void> {
  const { work, file = 'enum-fsm', measure = 'time', warmUps = 60 } = row;
  const execArgv =
    measure === 'time'
      ? []
      : ['--expose-gc', '--min-semi-space-size=128', '--max-semi-space-size=128'];
  const workers = new Map<Library, ChildProcess>();
  try {
    const checksums = new Map<Library, number>();
    for (const library of figures.keys()) {
      const isOurs = library === 'enum-fsm' || library === '0.1.0';
      const args = [library, isOurs ? file : library, work, measure, String(warmUps)];
      const worker = fork(new URL('worker.js', import.meta.url), args, { execArgv });
      workers.set(library, worker);
      checksums.set(library, await reply(worker));
    }
    if (new Set(checksums.values()).size > 1 || !checksums.get('enum-fsm')) {
      throw new Error(`${work}: not the same work: ${JSON.stringify([...checksums])}`);
    }
    for (let round = 0; round < ROUNDS; round++) {
      for (const [library, worker] of workers) {
        worker.send('round');
        figures.get(library)?.push(await reply(worker));
      }
    }
  } finally {
    for (const worker of workers.values()) worker.kill();
  }
}

async function measureRow(row: Row): Promise<Map<Library, number>> {
  const { measure = 'time', peers = [] } = row;
  const figures = new Map<Library, number[]>(
    (['enum-fsm', ...(row.isNew ? [] : ['0.1.0' as const]), ...peers] as const).map((library) => [
      library,
      [],
    ]),
  );
  for (let heat = 0; heat < HEATS; heat++) await runHeat(row, figures);
  // Noise only ever adds time. It can move a heap's size either way, so bytes take the median.
  const rank = measure === 'time' ? 0 : (HEATS * ROUNDS) / 2;
  return new Map(
    [...figures].map(([library, all]) => [library, all.sort((a, b) => a - b)[rank] ?? NaN]),
  );
}

function format(figure: number | undefined, { measure = 'time' }: Row): string {
  if (figure === undefined) return '';
  const digits = measure === 'time' && figure < 100 ? 1 : 0;
  const number = Math.max(figure, 0).toLocaleString('en', {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
  return `${number} ${measure === 'time' ? 'ns' : 'B'}`;
}

function printTable(lines: string[][]): void {
  const widths = (lines[0] ?? []).map((_, column) =>
    Math.max(...lines.map((line) => line[column]?.length ?? 0)),
  );
  lines.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  for (const line of lines) {
    console.log(`| ${line.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`);
  }
}

const chosen = process.argv.slice(2);
const results = new Map<string, Map<Library, number>>();
const lines = [['Work', ...LIBRARIES, 'Targets']];
for (const row of PLAN.filter(({ work }) => !chosen.length || chosen.includes(work))) {
  const figures = await measureRow(row);
  results.set(row.work, figures);
  const figure: Figure = (library, work = row.work) => results.get(work)?.get(library) ?? NaN;
  const verdicts = row.targets.map((target) => target(figure));
  lines.push([
    row.title,
    ...LIBRARIES.map((library) => format(figures.get(library), row)),
    verdicts.join('; '),
  ]);
}
console.log(
  `Node ${process.version}, ${cpus()[0]?.model ?? 'unknown CPU'}, ${HEATS} × ${ROUNDS} rounds\n`,
);
printTable(lines);
