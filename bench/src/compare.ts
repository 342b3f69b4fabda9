// Measures rows of the plan, beside 0.3.0 and the peers, and prints one table.
import { fork, type ChildProcess } from 'node:child_process';
import { LIBRARIES, OURS, type Figure, type Library, type Row } from './plan.js';
import { format, printTable } from './table.js';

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
      const isOurs = OURS.includes(library);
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

async function measureRow(row: Row, libraries: readonly Library[]): Promise<Map<Library, number>> {
  const { measure = 'time' } = row;
  const figures = new Map<Library, number[]>(libraries.map((library) => [library, []]));
  for (let heat = 0; heat < HEATS; heat++) await runHeat(row, figures);
  // Noise only ever adds time. It can move a heap's size either way, so bytes take the median.
  const rank = measure === 'time' ? 0 : (HEATS * ROUNDS) / 2;
  return new Map(
    [...figures].map(([library, all]) => [library, all.sort((a, b) => a - b)[rank] ?? NaN]),
  );
}

export async function compare(rows: readonly Row[], withPeers: boolean): Promise<void> {
  const results = new Map<string, Map<Library, number>>();
  const columns = withPeers ? LIBRARIES : OURS;
  const lines = [['Work', ...columns, 'Targets']];
  for (const row of rows) {
    const figures = await measureRow(row, withPeers ? [...OURS, ...(row.peers ?? [])] : OURS);
    results.set(row.work, figures);
    const figure: Figure = (library, work = row.work) => results.get(work)?.get(library) ?? NaN;
    const verdicts = row.targets.map((target) => target(figure));
    lines.push([
      row.title,
      ...columns.map((library) => format(figures.get(library), row.measure)),
      verdicts.filter(Boolean).join('; '),
    ]);
  }
  printTable(`Speed and memory, from ${HEATS} × ${ROUNDS} rounds`, lines);
}
