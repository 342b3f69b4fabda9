// A crowd of one subject that waits, in a process of its own. It prints its figures when all are done.
import { setTimeout as sleep } from 'node:timers/promises';
import { CROWD, heapAfterCollecting } from '../harness.js';
import { SUBJECTS, type SubjectName } from './subjects.js';
import { countWakeUps, setDueAt, wakeUps, type WakeUps } from './wake-ups.js';

export interface Figures extends WakeUps {
  setUpMs: number;
  waitingMs: number;
  bytes: number;
}

const SECONDS = 60;
/** The waiting is measured until this long before the first machine is due. */
const MARGIN_MS = 1000;

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

let done = 0;
countWakeUps();
const start = await SUBJECTS[process.argv[2] as SubjectName](SECONDS, () => done++);

const heapBefore = heapAfterCollecting();
const firstDueAt = performance.now() + SECONDS * 1000;
const beforeSetUp = processorMs();
const machines = Array.from({ length: CROWD }, () => {
  setDueAt(performance.now() + SECONDS * 1000);
  return start();
});
const setUpMs = processorMs() - beforeSetUp;
const bytes = (heapAfterCollecting() - heapBefore) / CROWD;

const beforeWaiting = processorMs();
await sleep(firstDueAt - MARGIN_MS - performance.now());
const waitingMs = processorMs() - beforeWaiting;
if (done) throw new Error(`${String(done)} machines were done too soon.`);

while (done < machines.length) {
  if (performance.now() > firstDueAt + SECONDS * 1000) throw new Error('Not all were done.');
  await sleep(100);
}
console.log(JSON.stringify({ setUpMs, waitingMs, bytes, ...wakeUps } satisfies Figures));
