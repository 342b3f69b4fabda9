// One library doing one kind of work, in a process of its own. It measures a round when asked.
import { register } from 'node:module';
import { heapAfterCollecting, type Job, type Setup } from './harness.js';
import type { Measure } from './plan.js';

const ROUND_MS = 120;
type Args = [library: string, file: string, work: string, measure: Measure, warmUps: string];
const [library, file, work, measure, warmUps] = process.argv.slice(2) as Args;
if (library === '0.3.0') register('./released.js', import.meta.url);

function repeat(job: Job, times: number): void {
  for (let count = 0; count < times; count++) job.run();
}

const measures: Record<Measure, (job: Job) => number> = {
  time(job) {
    const start = performance.now();
    let runs = 0;
    for (; performance.now() - start < ROUND_MS; runs++) job.run();
    return ((performance.now() - start) * 1e6) / (runs * job.operations);
  },
  // The young generation is made large enough to hold a round's garbage without a collection.
  garbage(job) {
    const before = heapAfterCollecting();
    repeat(job, 20);
    return (process.memoryUsage().heapUsed - before) / (20 * job.operations);
  },
  memory(job) {
    const before = heapAfterCollecting();
    repeat(job, 10);
    return (heapAfterCollecting() - before) / (10 * job.operations);
  },
};

const subject = (await import(`./subjects/${file}.js`)) as Record<string, Setup>;
const job = await (subject[work] as Setup)();
repeat(job, Number(warmUps));
process.on('message', () => process.send?.(measures[measure](job)));
process.send?.(job.checksum());
