import { FEATURES } from '../features/index.js';
import { runProgram } from '../program.js';
import { listenersKeepUp, resetsHold } from './listeners.js';
import { arrivalsComeFirst, goTellsTheTruth } from './order.js';
import { visitsKeepRealTime } from './realtime.js';
import { rejectionsAreHandled } from './rejections.js';
import { oldChartsAreGone } from './reloads.js';
import { seriesKeepTheirMeaning } from './series.js';
import { snapshotsLoad } from './snapshots.js';
import { staysAreClosed } from './stays.js';

/** An oracle of watchers, each `(world, find)`, on programs that favour the features in `odds`. */
function watching(watchers, odds) {
  return async (lib, seed) => {
    const findings = [];
    const watch = (world) => {
      const find = (text) => findings.push(`${text} (line ${world.lines.length})`);
      return watchers.map((watcher) => watcher(world, find));
    };
    await runProgram(lib, seed, { odds, watch });
    return findings;
  };
}

/**
 * What must hold of any library, whatever another run does. Each is `(lib, seed)`, and resolves to
 * a sentence for each fault that it finds.
 */
export const ORACLES = {
  series: seriesKeepTheirMeaning,
  order: watching([goTellsTheTruth, arrivalsComeFirst], {
    ...Object.fromEntries(FEATURES.map(({ name }) => [name, 0])),
    ...{ core: 1, 'async hooks': 1, edges: 0.5, cooldowns: 0.5, rules: 0.5 },
  }),
  listeners: watching([listenersKeepUp, resetsHold, rejectionsAreHandled], {
    listeners: 1,
    rejections: 1,
    errors: 0.8,
    resets: 0.8,
  }),
  snapshots: watching([snapshotsLoad], { trees: 1, stacks: 0.8, 'paused children': 0.8 }),
  reloads: watching([oldChartsAreGone], { charts: 1, reloads: 1 }),
  realtime: visitsKeepRealTime,
  stays: watching([staysAreClosed], {
    stays: 1,
    clearing: 0.5,
    stacks: 0.8,
    'async hooks': 0.7,
    series: 0.6,
    resets: 0.5,
  }),
};
