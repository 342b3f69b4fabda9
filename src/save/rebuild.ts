import { rememberSection } from '../chart/load-record.js';
import { Family } from '../nest/family.js';
import { NO_REGIONS, childFor, regionsOf, type Region } from '../nest/region.js';
import {
  Phase,
  Status,
  Visit,
  extensionOf,
  recordsOf,
  type Deferred,
  type Machine,
} from '../seam/index.js';
import { openStack } from '../stack/route.js';
import { scoreboardOf, type Contest } from '../strategy/contest.js';
import { keep } from '../timing/buffer.js';
import type { Json, MachineDetails, SavedMachine, SavedVisit, VisitDetails } from './format.js';
import { copyJson } from './json.js';
import { statefulTimers } from './timers.js';

const STATUSES = { new: Status.Asleep, running: Status.Running, stopped: Status.Stopped } as const;

/** A live visit that a rebuild made. Parents come before their children. */
export interface Arrival {
  readonly visit: Visit;
  readonly owed: VisitDetails['owed'] | undefined;
}

/** Makes a machine and all its children as they were when new. Their visits must have ended. */
export function reset(machine: Machine): void {
  const { records } = machine;
  machine.status = Status.Stopped;
  machine.visit = machine.origin = machine.originData = undefined;
  if (!records) return;
  records.stack?.splice(0);
  records.buffered?.clear();
  records.cooling &&= undefined;
  records.scoreboards &&= undefined;
  if (records.children) for (const child of records.children.values()) reset(child);
}

/** Puts what was saved into a machine that has been reset. It runs nothing of the user's. */
export function rebuild(
  machine: Machine,
  saved: SavedMachine,
  arrivals: Arrival[],
  isPaused = false,
): void {
  const { origin, visit, details } = saved;
  const isRunning = saved.status === 'running';
  machine.origin = origin === null ? undefined : machine.graph.node(origin);
  if (details) rebuildMachineDetails(machine, details, arrivals);
  if (visit) {
    machine.visit = rebuildVisit(machine, visit);
    if (isRunning) revive(machine.visit, visit, arrivals, isPaused);
    else machine.visit.end();
  }
  machine.status = STATUSES[saved.status];
}

function rebuildVisit(machine: Machine, saved: SavedVisit): Visit {
  const visit = new Visit(machine, machine.graph.node(saved.state), copy(saved.data));
  visit.from = saved.from ?? undefined;
  visit.time = saved.time;
  if (saved.details) rebuildTimers(visit, saved.details);
  return visit;
}

function rebuildTimers(visit: Visit, { carry, delays, fired }: VisitDetails): void {
  const records = recordsOf(visit);
  if (carry) records.carry = carry;
  if (!delays.length && !fired.length) return;
  const { drawing, calling } = statefulTimers(visit.machine.graph, visit.node);
  records.fired = new Set(calling.filter((_, index) => fired[index]));
  records.drawn = new Map();
  for (const [index, rule] of drawing.entries()) {
    const delay = delays[index] ?? null;
    if (delay !== null) records.drawn.set(rule, delay === 'never' ? Infinity : delay);
  }
}

function revive(visit: Visit, saved: SavedVisit, arrivals: Arrival[], isPaused: boolean): void {
  const owed = saved.details?.owed;
  arrivals.push({ visit, owed });
  // A visit to a state that has since left its chart is to be sent on, like any other.
  if (visit.node.records?.section?.standing !== 'gone') rememberSection(visit);
  if (isPaused || owed?.includes('resume')) {
    const paused = saved.details?.waiting.map((change) => rebuildDeferred(visit, change)) ?? [];
    recordsOf(visit).paused = paused;
    if (paused.some(({ isOwn }) => isOwn)) visit.phase = Phase.Leaving;
  }
  if (!saved.children.length) return;
  const family = new Family(visit);
  const regions = regionsOf(visit.node);
  family.gather(
    saved.children.includes(null)
      ? regions.filter((_, index) => !saved.children[index])
      : NO_REGIONS,
  );
  saved.children.forEach((child, index) => {
    if (child) rebuild(family.children[index] as Machine, child, arrivals, !!visit.records?.paused);
  });
}

function rebuildDeferred(
  { machine, node }: Visit,
  { state, data, own }: VisitDetails['waiting'][number],
): Deferred {
  const next = new Visit(machine, machine.graph.node(state), copy(data));
  return { next, cause: { kind: next.node === node ? 'reenter' : 'go' }, isOwn: own };
}

function rebuildMachineDetails(
  machine: Machine,
  { stack, dormant, cooldowns, buffered, contests }: MachineDetails,
  arrivals: Arrival[],
): void {
  const { graph } = machine;
  for (const { state, region, machine: child } of dormant) {
    rebuild(childFor(machine, regionsOf(graph.node(state))[region] as Region), child, arrivals);
  }
  for (const saved of stack) {
    const visit = rebuildVisit(machine, saved);
    openStack(machine).push(visit);
    revive(visit, saved, arrivals, true);
  }
  if (cooldowns.length)
    recordsOf(machine).cooling = cooldowns.map(({ state, left }) => ({
      node: graph.node(state),
      left,
    }));
  for (const { event, payload, duration, age } of buffered)
    keep(machine, { event, payload: copy(payload), duration, age });
  contests.forEach(({ rest, standings }, index) => {
    const contest: Contest | undefined = extensionOf(graph)?.records.contests?.[index];
    if (!contest) return;
    const board = scoreboardOf(machine, contest);
    board.rest = rest;
    for (const standing of board.standings) {
      const found = standings.find(({ state }) => state === standing.strategy.node.id);
      if (found)
        Object.assign(standing, {
          score: found.score,
          weight: found.weight,
          baseline: found.baseline ?? undefined,
        });
    }
  });
}

/** A copy, so that a snapshot can be restored again after the machine has changed its data. */
export function copy(data: Json | undefined): Json | undefined {
  return data === undefined ? undefined : copyJson(data, (found) => new TypeError(found));
}
