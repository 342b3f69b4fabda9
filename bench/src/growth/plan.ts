/** Prepares one trial of a size, and returns the part that is timed. That throws if it goes wrong. */
export type Scenario = (size: number) => () => void;

export type Pair = readonly [small: number, large: number];

export interface GrowthRow {
  readonly title: string;
  /** Its function in `scenarios.ts`. */
  readonly work: string;
  /** Time is that of the timed part. Memory is all that the trial keeps afterwards. */
  readonly measure: 'time' | 'memory';
  readonly sizes: Pair;
  readonly target: { readonly aim: string; readonly ratio: number };
}

const LINEAR = { aim: 'under 15 times', ratio: 15 };
// The margin is for noise.
const FLAT = { aim: 'does not grow', ratio: 1.5 };

function tenfold(
  title: string,
  work: string,
  size: number,
  measure: GrowthRow['measure'] = 'time',
): GrowthRow {
  return { title, work, measure, sizes: [size, 10 * size], target: LINEAR };
}

function repeated(title: string, work: string, measure: GrowthRow['measure'] = 'time'): GrowthRow {
  return { title, work, measure, sizes: [10, 1000], target: FLAT };
}

const RING_STATES = 30;
const REGIONS = 100;
const DEPTH = 40;

export const GROWTH: readonly GrowthRow[] = [
  tenfold('Ring of paths: the first lap', 'ringOfPaths', RING_STATES),
  tenfold('Ring of paths: memory', 'ringOfPaths', RING_STATES, 'memory'),
  repeated('After reloads: 1,000 ticks', 'afterReloads'),
  repeated('After reloads: memory', 'afterReloads', 'memory'),
  repeated('After clear(): 1,000 ticks', 'afterClears'),
  repeated('After clear(): memory', 'afterClears', 'memory'),
  tenfold('Cooldowns: a lap', 'cooldownLap', 300),
  repeated('After cooldowns: 1,000 ticks', 'afterCooldowns'),
  tenfold('Regions: set-up', 'regionsSetUp', REGIONS),
  tenfold('Regions: start', 'regionsStart', REGIONS),
  tenfold('Regions: a tick', 'regionsTick', REGIONS),
  tenfold('Regions: an event', 'regionsEvent', REGIONS),
  tenfold('Regions: stop', 'regionsStop', REGIONS),
  tenfold('Regions: save', 'regionsSave', REGIONS),
  tenfold('Regions: restore', 'regionsRestore', REGIONS),
  tenfold('Depth: check', 'depthCheck', DEPTH),
  tenfold('Depth: toMermaid', 'depthMermaid', DEPTH),
];
