// Measures what a crowd of machines costs while it waits in real time, and prints one table.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { format, printTable } from '../table.js';
import type { SubjectName } from './subjects.js';
import type { Figures } from './worker.js';

const WORKER = fileURLToPath(new URL('worker.js', import.meta.url));

async function measure(subject: SubjectName): Promise<Figures> {
  const args = ['--single-threaded', '--expose-gc', WORKER, subject];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  return JSON.parse(stdout) as Figures;
}

const whole = (figure: number): string => Math.round(figure).toLocaleString('en');

/** The subjects wait side by side, which takes one minute. Their times are processor times. */
export async function reportWaiting(withPeers: boolean): Promise<void> {
  const subjects: SubjectName[] = ['realtime', ...(withPeers ? ['XState' as const] : [])];
  const all = await Promise.all(subjects.map(measure));
  const row = (title: string, cell: (it: Figures) => string): string[] => [title, ...all.map(cell)];
  printTable('Waiting a minute', [
    ['10,000 machines', ...subjects],
    row('Set-up', (it) => `${whole(it.setUpMs)} ms`),
    row('Processor time while waiting', (it) => `${whole(it.waitingMs)} ms`),
    row('Memory per machine', (it) => format(it.bytes, 'memory')),
    row('Wake-ups over 1 ms early', (it) => whole(it.early)),
    row('Wake-ups up to 1 ms early', (it) => whole(it.withinSlack)),
    row('All wake-ups', (it) => whole(it.all)),
  ]);
  const verdict = all[0]?.early === 0 ? 'met' : 'MISSED';
  console.log(`\nThe target for realtime, no wake-up over 1 ms early, is ${verdict}.`);
}
