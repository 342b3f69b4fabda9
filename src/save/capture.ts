import { childFor, regionsOf, type Region } from '../nest/region.js';
import {
  Phase,
  Status,
  extensionOf,
  heldOf,
  nameOf,
  quote,
  type Graph,
  type Machine,
  type Node,
  type StateId,
  type Visit,
} from '../seam/index.js';
import { scoreboardOf } from '../strategy/contest.js';
import type { Json, SavedMachine, SavedVisit } from './format.js';
import { copyJson } from './json.js';
import { statefulTimers } from './timers.js';

const STATUSES = {
  [Status.Asleep]: 'new',
  [Status.Running]: 'running',
  [Status.Stopped]: 'stopped',
} as const;

/** `keepsData` is false for a stopped child without history, whose data nothing will read again. */
export function capture(machine: Machine, keepsData = true): SavedMachine {
  const { graph, origin, records } = machine;
  const visits = visitsOf(machine);
  const isRoot = machine.root === machine;
  const saved: SavedMachine = {
    status: STATUSES[machine.status],
    origin: origin
      ? { state: origin.id, ...(isRoot && dataOf(graph, origin, machine.originData)) }
      : null,
    dt: machine.dt,
    visits: visits.map((visit) => captureVisit(visit, keepsData)),
    dormant: captureDormant(machine, visits),
    cooldowns: (records?.cooling ?? [])
      .filter(({ left }) => left > 0)
      .map(({ node, left }) => ({ state: node.id, left })),
    buffered: [...(records?.buffered?.values() ?? [])].map(({ event, payload, duration, age }) => ({
      event,
      ...(payload !== undefined && {
        payload: copy(graph, `the buffered event ${quote(event)}`, payload),
      }),
      duration,
      age,
    })),
    contests: (extensionOf(graph)?.records.contests ?? []).map((contest) => {
      const { rest, standings } = scoreboardOf(machine, contest);
      return {
        rest,
        standings: standings.map(({ strategy, score, weight, baseline }) => ({
          state: strategy.node.id,
          score,
          weight,
          baseline: baseline ?? null,
        })),
      };
    }),
    undeclared: [],
  };
  if (!graph.closed) saved.undeclared = undeclaredIn(graph, saved);
  return saved;
}

/** The stack. During an async exit, the stack as it will be on arrival. */
function visitsOf(machine: Machine): Visit[] {
  const held = heldOf(machine);
  const top = held?.machine === machine ? held : machine.visit;
  return top ? [...(machine.records?.stack ?? []).filter((paused) => paused !== top), top] : [];
}

function captureVisit(visit: Visit, keepsData: boolean): SavedVisit {
  const { machine, node, records } = visit;
  const { drawing, calling } = statefulTimers(machine.graph, node);
  const isDestination = visit === heldOf(machine);
  const hasEnded = visit.phase === Phase.Ended;
  const owed =
    isDestination && records?.paused
      ? 'resume'
      : isDestination || (visit.entering && !hasEnded)
        ? 'enter'
        : null;
  return {
    state: node.id,
    from: (isDestination ? machine.state : visit.from) ?? null,
    ...(keepsData && dataOf(machine.graph, node, visit.data)),
    time: visit.time,
    owed,
    carry: records?.carry ?? 0,
    delays: drawing
      .map((rule) => records?.drawn?.get(rule) ?? null)
      .map((delay) => (delay === Infinity ? 'never' : delay)),
    fired: calling.map((rule) => !!records?.fired?.has(rule)),
    children: isParent(visit)
      ? regionsOf(node).map((region) => captureChild(childFor(machine, region), region))
      : null,
  };
}

function isParent(visit: Visit): boolean {
  return !!visit.records?.family && visit.phase !== Phase.Ended;
}

function captureChild(child: Machine, { history }: Region): SavedMachine {
  return capture(child, child.running || history);
}

function captureDormant(machine: Machine, visits: readonly Visit[]): SavedMachine['dormant'] {
  const children = machine.records?.children;
  if (!children) return [];
  // One `FSM` can be the child of several states, and is saved only once.
  const seen = new Set(
    visits
      .filter(isParent)
      .flatMap((visit) => regionsOf(visit.node).map((region) => children.get(region))),
  );
  const dormant: SavedMachine['dormant'] = [];
  for (const node of machine.graph.nodes.values()) {
    regionsOf(node).forEach((region, index) => {
      const child = children.get(region);
      if (!child?.visit || child.running || seen.has(child)) return;
      seen.add(child);
      dormant.push({ state: node.id, region: index, machine: captureChild(child, region) });
    });
  }
  return dormant;
}

function undeclaredIn(graph: Graph, { visits, origin }: SavedMachine): StateId[] {
  const { template, initial } = graph;
  const ids = new Set([origin?.state, ...visits.flatMap(({ state, from }) => [state, from])]);
  return [...ids].filter((id): id is StateId => {
    const node = graph.nodes.get(id as StateId);
    if (!node || node === initial) return false;
    const { rules, regions, section, cooldown, retired } = node.records ?? {};
    if (retired) return true;
    const hasOwnHooks = (['enter', 'update', 'exit'] as const).some(
      (moment) => node[moment].length > template[moment].length,
    );
    return (
      !hasOwnHooks &&
      !rules?.length &&
      !regions?.length &&
      cooldown === undefined &&
      section?.standing !== 'named'
    );
  });
}

function dataOf(graph: Graph, node: Node, data: unknown): { data?: Json } {
  return data === undefined
    ? {}
    : { data: copy(graph, `the data of ${quote(nameOf(graph, node.id))}`, data) };
}

function copy(graph: Graph, what: string, value: unknown): Json {
  return copyJson(value, (found) =>
    graph.error(
      'invalid-argument',
      `cannot save ${what}: JSON cannot hold ${found}. Use plain data.`,
    ),
  );
}
