// One library in one scenario, in a process of its own. It prints a figure for each of two sizes.
import { register } from 'node:module';
import { heapAfterCollecting } from '../harness.js';
import type { GrowthRow, Pair, Scenario } from './plan.js';

const FEWEST_TRIALS = 5;
const TIMING_NS = 1e9;

type Args = [
  library: string,
  work: string,
  measure: GrowthRow['measure'],
  small: string,
  large: string,
];
const [library, work, measure, small, large] = process.argv.slice(2) as Args;
if (library === '0.3.0') register('../released.js', import.meta.url);

const scenarios: Record<string, Scenario> = await import('./scenarios.js');
const scenario = scenarios[work] as Scenario;

/** A long trial is interrupted more often than a short one, which the wall clock would count. */
function processorNanoseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) * 1000;
}

function timeOf(size: number): number {
  const run = scenario(size);
  const start = processorNanoseconds();
  run();
  return processorNanoseconds() - start;
}

/** The sizes take turns, so that both meet the same compiled code and the same noise. */
function bestTimes(): Pair {
  const end = processorNanoseconds() + TIMING_NS;
  let best: Pair = [Infinity, Infinity];
  for (let trials = 0; trials < FEWEST_TRIALS || processorNanoseconds() < end; trials++)
    best = [Math.min(best[0], timeOf(Number(small))), Math.min(best[1], timeOf(Number(large)))];
  return best;
}

/** A trial's function holds its machine, so the machine lives for as long as this list. */
const kept: (() => void)[] = [];

function memoryOf(size: number): number {
  const before = heapAfterCollecting();
  const run = scenario(size);
  kept.push(run);
  run();
  return heapAfterCollecting() - before;
}

function medianMemory(size: number): number {
  const all = Array.from({ length: FEWEST_TRIALS }, () => memoryOf(size));
  return all.sort((a, b) => a - b)[Math.floor(FEWEST_TRIALS / 2)] ?? NaN;
}

const figures = measure === 'time' ? bestTimes() : [small, large].map(Number).map(medianMemory);
console.log(JSON.stringify(figures));
