import { show } from '../world.js';
import { isChartChildState, mayLosePaths } from './chart-growth.js';

/** A trace's `onEntry`, which makes requests, throws and rejects like a listener. */
export const traces = {
  name: 'traces',
  odds: 0.25,
  reaches: ['change', 'refused', 'unhandled'].map((kind) => new RegExp(`^onEntry \\w+ ${kind}`)),

  describe(world, part) {
    if (part.parent) return;
    // An entry's index and time count from the start of the trace, which a fresh machine makes anew.
    const onEntry = ({ kind, path, from, to, cause, event }) =>
      world.within({ part, kind: 'onEntry' }, () => {
        // A snapshot does not hold a child that has been dropped, so that one's stop must not show.
        if (mayLosePaths(world) && isChartChildState(from) && to === undefined) return undefined;
        // A snapshot does not hold why a change that is waiting was asked for.
        const why = world.options.isSaved && kind !== 'unhandled' ? {} : { cause, event };
        world.log(`onEntry ${part.name} ${kind} ${show({ path, from, to, ...why })}`);
        world.meddle(part);
        return world.mayReject(part, 'onEntry', 0.05);
      });
    world.lib.trace(part.machine, { onEntry });
  },
};
