import { CHART_STATE } from '../features/chart-growth.js';

/** Once a chart is replaced between steps, only its exit actions run, and its own state is closed. */
export function oldChartsAreGone(world, find) {
  const replacedBefore = new Map();
  let wasStopped = false;
  let hadState = false;
  return {
    result({ verb, part, detail }) {
      if (world.frames.length) return;
      if (verb === 'reload') replacedBefore.set(part, detail);
      if (verb !== 'start' || detail || hadState || part.chart?.states[CHART_STATE]) return;
      if (wasStopped && part.machine.running && part.machine.state === CHART_STATE)
        find('start() begins in a state that was dropped');
    },
    request({ verb, part }) {
      if (verb !== 'start' || world.frames.length) return;
      wasStopped = !part.machine.running;
      hadState = !!part.chart?.states[CHART_STATE]; // Its own enter hook may drop it.
    },
    chartChild({ part, version, kind }) {
      if (kind !== 'exit' && version < replacedBefore.get(part))
        find(`a child runs the ${kind} of a replaced chart`);
    },
  };
}
