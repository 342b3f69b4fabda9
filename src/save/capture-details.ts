// Writes down what the extras keep on one machine or one visit.
import {
  Phase,
  extensionOf,
  nameOf,
  quote,
  type Deferred,
  type Graph,
  type Machine,
  type Node,
  type Visit,
} from '../seam/index.js';
import { scoreboardOf, type Scoreboard } from '../strategy/contest.js';
import type { Json, MachineDetails, VisitDetails } from './format.js';
import { copyJson } from './json.js';
import { statefulTimers } from './timers.js';

export function captureVisitDetails(visit: Visit, isDestination: boolean): VisitDetails | null {
  const { machine, node, records } = visit;
  const isEntering = visit.entering && visit.phase !== Phase.Ended;
  const hasTimers = !!(records?.drawn ?? records?.fired);
  if (!isDestination && !isEntering && !hasTimers && !records?.carry && !records?.paused?.length)
    return null;

  const isResuming = isDestination && !!records?.paused;
  const details: VisitDetails = {
    owed: [],
    carry: records?.carry ?? 0,
    delays: [],
    fired: [],
    waiting: records?.paused?.map(captureDeferred) ?? [],
  };
  if (isEntering || (isDestination && !isResuming)) details.owed.push('enter');
  if (isResuming) details.owed.push('resume');
  if (hasTimers) {
    const { drawing, calling } = statefulTimers(machine.graph, node);
    details.delays = drawing
      .map((rule) => records?.drawn?.get(rule) ?? null)
      .map((delay) => (delay === Infinity ? 'never' : delay));
    details.fired = calling.map((rule) => !!records?.fired?.has(rule));
  }
  return details;
}

function captureDeferred({
  next: { machine, node, data },
  isOwn,
}: Deferred): VisitDetails['waiting'][number] {
  return data === undefined
    ? { state: node.id, own: isOwn }
    : { state: node.id, own: isOwn, data: captureData(machine.graph, node, data) };
}

export function captureCooldowns({ records }: Machine): MachineDetails['cooldowns'] {
  if (!records?.cooling) return [];
  return records.cooling
    .filter(({ left }) => left > 0)
    .map(({ node, left }) => ({ state: node.id, left }));
}

export function captureBuffered({ graph, records }: Machine): MachineDetails['buffered'] {
  if (!records?.buffered) return [];
  return Array.from(records.buffered.values(), ({ event, payload, duration, age }) => {
    if (payload === undefined) return { event, duration, age };
    const what = `the buffered event ${quote(event)}`;
    return { event, duration, age, payload: copy(graph, what, payload) };
  });
}

export function captureContests(machine: Machine): MachineDetails['contests'] {
  const contests = extensionOf(machine.graph)?.records.contests;
  return contests?.map((contest) => captureScoreboard(scoreboardOf(machine, contest))) ?? [];
}

function captureScoreboard({ rest, standings }: Scoreboard): MachineDetails['contests'][number] {
  return {
    rest,
    standings: standings.map(({ strategy, score, weight, baseline }) => ({
      state: strategy.node.id,
      score,
      weight,
      baseline: baseline ?? null,
    })),
  };
}

export function captureData(graph: Graph, node: Node, data: unknown): Json {
  return copy(graph, `the data of ${quote(nameOf(graph, node.id))}`, data);
}

function copy(graph: Graph, what: string, value: unknown): Json {
  return copyJson(value, (found) =>
    graph.error(
      'invalid-argument',
      `cannot save ${what}: JSON cannot hold ${found}. Use plain data.`,
    ),
  );
}
