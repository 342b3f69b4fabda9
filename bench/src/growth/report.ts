// Measures how time and memory grow with a size, beside 0.3.0, and prints one table.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { OURS, verdict, type Library } from '../plan.js';
import { format, printTable } from '../table.js';
import type { GrowthRow, Pair } from './plan.js';

const WORKER = fileURLToPath(new URL('worker.js', import.meta.url));
// Code that V8 compiles or drops on the way would count as memory.
const STEADY_HEAP = [
  '--expose-gc',
  '--no-opt',
  '--no-sparkplug',
  '--no-flush-bytecode',
  '--no-lazy-feedback-allocation',
];

function measureRow(library: Library, { work, measure, sizes }: GrowthRow): Pair {
  const flags = measure === 'memory' ? STEADY_HEAP : [];
  // With one thread, V8's work in the background is not added to a trial's processor time.
  const args = [
    '--single-threaded',
    ...flags,
    WORKER,
    library,
    work,
    measure,
    ...sizes.map(String),
  ];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })) as Pair;
}

function cellsOf(library: Library, row: GrowthRow): string[] {
  const { aim, ratio } = row.target;
  const [small, large] = measureRow(library, row);
  return [
    `${format(small, row.measure)} → ${format(large, row.measure)}`,
    verdict(aim, large / small, small > 0 && large / small < ratio),
  ];
}

export function reportGrowth(rows: readonly GrowthRow[]): void {
  printTable('Growth', [
    ['Work', 'Sizes', ...OURS.flatMap((library) => [library, 'Ratio'])],
    ...rows.map((row) => [
      row.title,
      row.sizes.join(' → '),
      ...OURS.flatMap((library) => cellsOf(library, row)),
    ]),
  ]);
}
