// How a strategy stands against the others, by the scores as they were last computed.
import type { Machine } from 'enum-fsm';
// The package does not export a contest's options, and they must be read from the copy that runs.
import { machineOf } from '../../../dist/seam/index.js';
import { contestsOf, type Contest } from '../../../dist/strategy/internal.js';
import { ROUNDING, rounded, seconds } from './numbers';
import type { Finding } from './verdicts';
import type { Way } from './ways';

export type { Contest };

export function contestsIn(machine: Machine): readonly Contest[] {
  return contestsOf(machineOf(machine).graph);
}

/** `contests` are those of the top machine, if they are known. */
export function contestOf({ place, to }: Way, contests: readonly Contest[]): Finding {
  const { saved, current, parent } = place;
  const index = contests.findIndex((it) =>
    it.strategies.some(({ node }) => node.name === to?.box.name),
  );
  const contest = parent ? undefined : contests[index];
  const standings = saved?.details?.contests?.[index]?.standings;
  const scores = contest?.strategies.map(({ node: { name }, minTime }, at) => {
    const { score = 0, weight = 1 } = standings?.[at] ?? {};
    return { name, minTime, value: score * weight };
  });
  const own = scores?.find(({ name }) => name === to?.box.name);
  const holder = scores?.find(({ name }) => name === current?.name);
  if (!contest || !scores || !own || !holder)
    return { standing: 'unknown', reason: 'it needs the best score' };

  const best = scores.reduce((one, other) => (other.value > one.value ? other : one), holder);
  const rival = best === own ? holder : best;
  const shown = rounded(own.value, [rival.value]);
  const score = `"${own.name}" scores ${shown}, and "${rival.name}" ${rounded(rival.value, [shown])}`;
  if (best !== own) return { standing: 'failing', reason: score };

  const left = holder.minTime - (saved?.visit?.time ?? 0);
  const needs = [
    own.value <= holder.value + contest.margin && `it needs a lead of over ${contest.margin}`,
    own.value < contest.threshold && `it needs at least ${contest.threshold}`,
    left > ROUNDING && `"${holder.name}" keeps its turn for another ${seconds(left)}`,
  ].filter(Boolean);
  return needs.length
    ? { standing: 'waiting', reason: `${score}, but ${needs.join(', and ')}` }
    : { standing: 'ready', reason: `${score}, which wins if it lasts until the next scoring` };
}
