import { childFor, regionsOf, type Region } from '../nest/region.js';
import {
  Phase,
  Status,
  extensionOf,
  heldOf,
  nameOf,
  quote,
  type Deferred,
  type Graph,
  type Machine,
  type Node,
  type StateId,
  type Visit,
} from '../seam/index.js';
import { scoreboardOf, type Scoreboard } from '../strategy/contest.js';
import type { Buffered } from '../timing/buffer.js';
import type { Json, SavedMachine, SavedVisit } from './format.js';
import { copyJson } from './json.js';
import { statefulTimers } from './timers.js';

/** `keepsData` is false for a stopped child without history, whose data nothing will read again. */
export function capture(machine: Machine, keepsData = true): SavedMachine {
  const { graph, records } = machine;
  const visits = visitsOf(machine);
  return {
    status: machine.status === Status.Asleep ? 'new' : machine.running ? 'running' : 'stopped',
    origin: captureOrigin(machine),
    visits: visits.map((visit) => captureVisit(visit, keepsData)),
    dormant: hasIdleChild(machine) ? captureDormant(machine, visits) : [],
    cooldowns:
      records?.cooling
        ?.filter(({ left }) => left > 0)
        .map(({ node, left }) => ({ state: node.id, left })) ?? [],
    buffered: records?.buffered
      ? Array.from(records.buffered.values(), (entry) => captureBuffered(graph, entry))
      : [],
    contests:
      extensionOf(graph)?.records.contests?.map((contest) =>
        captureScoreboard(scoreboardOf(machine, contest)),
      ) ?? [],
    undeclared: graph.closed ? [] : undeclaredIn(machine, visits),
  };
}

/** The stack. During an async exit, the stack as it will be on arrival. */
function visitsOf(machine: Machine): Visit[] {
  const held = heldOf(machine);
  const top = held?.machine === machine ? held : machine.visit;
  const stack = machine.records?.stack;
  if (!top) return [];
  return stack ? [...stack.filter((paused) => paused !== top), top] : [top];
}

function captureOrigin(machine: Machine): SavedMachine['origin'] {
  const { graph, origin, originData } = machine;
  if (!origin) return null;
  // Only a root ever begins again with the same data.
  const hasData = originData !== undefined && machine.root === machine;
  return hasData
    ? { state: origin.id, data: copyData(graph, origin, originData) }
    : { state: origin.id };
}

function captureVisit(visit: Visit, keepsData: boolean): SavedVisit {
  const { machine, node, records } = visit;
  const isDestination = visit === heldOf(machine);
  const saved: SavedVisit = {
    state: node.id,
    from: (isDestination ? machine.state : visit.from) ?? null,
    time: visit.time,
    owed: owedTo(visit, isDestination),
    carry: records?.carry ?? 0,
    delays: [],
    fired: [],
    waiting: records?.paused?.map(captureDeferred) ?? [],
    children:
      visit.phase === Phase.Ended
        ? []
        : regionsOf(node).map((region) => captureStarted(visit, region)),
  };
  if (records?.drawn ?? records?.fired) {
    const { drawing, calling } = statefulTimers(machine.graph, node);
    saved.delays = drawing
      .map((rule) => records.drawn?.get(rule) ?? null)
      .map((delay) => (delay === Infinity ? 'never' : delay));
    saved.fired = calling.map((rule) => !!records.fired?.has(rule));
  }
  if (keepsData && visit.data !== undefined) saved.data = copyData(machine.graph, node, visit.data);
  return saved;
}

function owedTo(visit: Visit, isDestination: boolean): SavedVisit['owed'] {
  const isEntering = visit.entering && visit.phase !== Phase.Ended;
  if (isDestination && visit.records?.paused) return isEntering ? ['enter', 'resume'] : ['resume'];
  return isDestination || isEntering ? ['enter'] : [];
}

function captureDeferred({
  next: { machine, node, data },
  isOwn,
}: Deferred): SavedVisit['waiting'][number] {
  return data === undefined
    ? { state: node.id, own: isOwn }
    : { state: node.id, own: isOwn, data: copyData(machine.graph, node, data) };
}

function hasStarted(visit: Visit, region: Region): boolean {
  return visit.phase !== Phase.Ended && !!visit.records?.family?.hasStarted(region);
}

function captureStarted(visit: Visit, region: Region): SavedMachine | null {
  return hasStarted(visit, region) ? captureChild(childFor(visit.machine, region), region) : null;
}

function captureChild(child: Machine, { history }: Region): SavedMachine {
  return capture(child, child.running || history);
}

function hasIdleChild({ records }: Machine): boolean {
  if (records?.children)
    for (const child of records.children.values()) if (!child.running) return true;
  return false;
}

function captureDormant(
  { graph, records }: Machine,
  visits: readonly Visit[],
): SavedMachine['dormant'] {
  const childIn = (region: Region): Machine | undefined => records?.children?.get(region);
  // One `FSM` can be the child of several states, and is saved only once.
  const seen = new Set(
    visits.flatMap((visit) =>
      regionsOf(visit.node)
        .filter((region) => hasStarted(visit, region))
        .map(childIn),
    ),
  );
  const dormant: SavedMachine['dormant'] = [];
  for (const node of graph.nodes.values()) {
    regionsOf(node).forEach((region, index) => {
      const child = childIn(region);
      if (!child?.visit || child.running || seen.has(child)) return;
      seen.add(child);
      dormant.push({ state: node.id, region: index, machine: captureChild(child, region) });
    });
  }
  return dormant;
}

function captureBuffered(
  graph: Graph,
  { event, payload, duration, age }: Buffered,
): SavedMachine['buffered'][number] {
  if (payload === undefined) return { event, duration, age };
  return {
    event,
    duration,
    age,
    payload: copy(graph, `the buffered event ${quote(event)}`, payload),
  };
}

function captureScoreboard({ rest, standings }: Scoreboard): SavedMachine['contests'][number] {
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

function undeclaredIn(machine: Machine, visits: readonly Visit[]): StateId[] {
  const { graph } = machine;
  const found: StateId[] = [];
  const consider = (node: Node | undefined): void => {
    if (node && !isDeclared(graph, node) && !found.includes(node.id)) found.push(node.id);
  };
  consider(machine.origin);
  for (const { node, from, records } of visits) {
    consider(node);
    if (records?.paused) for (const { next } of records.paused) consider(next.node);
    if (from !== undefined) consider(graph.nodes.get(from));
  }
  consider(machine.visit?.node); // During an async exit, that is what the destination comes from.
  return found;
}

/** Whether any machine of this description is sure to know the state. */
function isDeclared({ template, initial }: Graph, node: Node): boolean {
  if (node === initial) return true;
  const { rules, regions, section, cooldown, retired } = node.records ?? {};
  if (retired) return false;
  const hasOwnHooks = (['enter', 'update', 'exit'] as const).some(
    (moment) => node[moment].length > template[moment].length,
  );
  return (
    hasOwnHooks ||
    !!rules?.length ||
    !!regions?.length ||
    cooldown !== undefined ||
    section?.standing === 'named'
  );
}

function copyData(graph: Graph, node: Node, data: unknown): Json {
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
