// Checks a snapshot against a description, whole, before anything is changed.
import { regionsOf, type Region } from '../nest/region.js';
import { extensionOf, quote, type Graph, type Node, type StateId } from '../seam/index.js';
import { Fault, amount, array, data, each, name, object, within, wrong } from './checks.js';
import type { SavedMachine, Snapshot } from './format.js';
import { statefulTimers } from './timers.js';

const MACHINE_KEYS = [
  'status',
  'origin',
  'visits',
  'dormant',
  'cooldowns',
  'buffered',
  'contests',
  'undeclared',
];
const ROOT_KEYS = [...MACHINE_KEYS, 'version', 'dt'];
const VISIT_KEYS = [
  'state',
  'from',
  'time',
  'owed',
  'carry',
  'delays',
  'fired',
  'waiting',
  'children',
  'data',
];
const ORIGIN_KEYS = ['state', 'data'];

const ROOT_STATUSES = ['new', 'running', 'stopped'];
const CHILD_STATUSES = ['running', 'stopped'];
const DORMANT_STATUSES = ['stopped'];

/** The machine that a part of a snapshot belongs to. */
interface Owner {
  readonly graph: Graph;
  readonly undeclared: readonly unknown[];
  readonly isRunning: boolean;
}

export function verify(graph: Graph, snapshot: unknown): asserts snapshot is Snapshot {
  try {
    if (typeof snapshot === 'string')
      throw new Fault('is a string. Pass it through JSON.parse first');
    const { version, dt } = object(snapshot);
    if (typeof version === 'number' && version > 1) {
      throw new Fault(
        `has version ${version}, which is newer than this release reads. Update enum-fsm`,
      );
    }
    if (version !== 1) throw new Fault('has no "version" of 1, so save() did not make it');
    amount(dt, 'dt');
    checkMachine(snapshot, graph, ROOT_STATUSES, ROOT_KEYS);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    throw graph.error(
      'invalid-snapshot',
      `cannot restore: snapshot${error.path} ${error.message}.`,
    );
  }
}

function checkMachine(
  value: unknown,
  graph: Graph,
  statuses: readonly unknown[],
  keys = MACHINE_KEYS,
): void {
  const machine = object(value, keys);
  const { status, origin } = machine;
  if (!statuses.includes(status)) throw wrong(status, 'status', statuses.map(quote).join(' or '));
  const owner = {
    graph,
    undeclared: array(machine.undeclared, 'undeclared'),
    isRunning: status === 'running',
  };
  if (origin !== null) {
    within('origin', () => {
      const members = object(origin, ORIGIN_KEYS);
      state(members.state, 'state', owner);
      data(members.data, 'data');
    });
  }
  each(machine.visits, 'visits', checkVisit, owner);
  checkStack(machine as unknown as SavedMachine);
  each(machine.dormant, 'dormant', checkDormant, owner);
  each(machine.cooldowns, 'cooldowns', checkCooldown, owner);
  each(machine.buffered, 'buffered', checkBuffered, owner);
  each(machine.contests, 'contests', checkContest, owner);
}

function checkStack({ status, visits, origin }: SavedMachine): void {
  const { length } = visits;
  const fits = status === 'running' ? length > 0 : length <= (status === 'stopped' ? 1 : 0);
  if (!fits) throw new Fault(`is ${status} but has ${length} visits`);
  if (!origin !== !length) throw new Fault('must have both an origin and a visit, or neither');
  if (length > 1 && new Set(visits.map((visit) => visit.state)).size < length)
    throw new Fault('has a state on its stack twice');
}

function checkVisit(value: unknown, owner: Owner): void {
  const visit = object(value, VISIT_KEYS);
  const node = state(visit.state, 'state', owner);
  if (visit.from !== null) state(visit.from, 'from', owner);
  data(visit.data, 'data');
  amount(visit.time, 'time');
  amount(visit.carry, 'carry');
  each(visit.owed, 'owed', checkOwed, owner);
  each(visit.waiting, 'waiting', checkWaiting, owner);

  const delays = each(visit.delays, 'delays', checkDelay, owner).length;
  const fired = each(visit.fired, 'fired', checkFlag, owner).length;
  if (delays || fired) {
    const { drawing, calling } = statefulTimers(owner.graph, node);
    if (delays > drawing.length || fired > calling.length)
      throw new Fault('has timers that this machine does not have');
  }

  const regions = owner.isRunning ? regionsOf(node) : [];
  if (each(visit.children, 'children', checkChild, regions).length < regions.length) {
    throw new Fault('lacks a child that this machine has');
  }
}

function checkOwed(hooks: unknown, { isRunning }: Owner): void {
  if (!isRunning || (hooks !== 'enter' && hooks !== 'resume'))
    throw wrong(hooks, '', '"enter" or "resume", in a running machine');
}

function checkWaiting(value: unknown, owner: Owner): void {
  const waiting = object(value, ['state', 'own', 'data']);
  state(waiting.state, 'state', owner);
  data(waiting.data, 'data');
  if (typeof waiting.own !== 'boolean') throw wrong(waiting.own, 'own', 'true or false');
}

function checkDelay(delay: unknown): void {
  if (delay !== null && delay !== 'never') amount(delay, '');
}

function checkFlag(flag: unknown): void {
  if (typeof flag !== 'boolean') throw wrong(flag, '', 'true or false');
}

function checkChild(child: unknown, regions: readonly Region[], index: number): void {
  const region = regions[index];
  if (!region) throw new Fault('is a child that this machine does not have');
  if (child !== null) checkMachine(child, region.graph, CHILD_STATUSES);
}

function checkDormant(value: unknown, owner: Owner): void {
  const dormant = object(value, ['state', 'region', 'machine']);
  const regions = regionsOf(state(dormant.state, 'state', owner));
  const region = regions.find((_, index) => index === dormant.region);
  if (!region) throw new Fault('is for a child that this machine does not have');
  within('machine', () => {
    checkMachine(dormant.machine, region.graph, DORMANT_STATUSES);
  });
}

function checkCooldown(value: unknown, owner: Owner): void {
  const cooldown = object(value, ['state', 'left']);
  state(cooldown.state, 'state', owner);
  amount(cooldown.left, 'left');
}

function checkBuffered(value: unknown): void {
  const buffered = object(value, ['event', 'duration', 'age', 'payload']);
  name(buffered.event, 'event');
  data(buffered.payload, 'payload');
  amount(buffered.duration, 'duration');
  amount(buffered.age, 'age');
}

function checkContest(value: unknown, { graph }: Owner, index: number): void {
  const contest = object(value, ['rest', 'standings']);
  const strategies = extensionOf(graph)?.records.contests?.[index]?.strategies ?? [];
  amount(contest.rest, 'rest');
  each(contest.standings, 'standings', checkStanding, strategies);
}

function checkStanding(value: unknown, strategies: readonly { node: Node }[]): void {
  const standing = object(value, ['state', 'score', 'weight', 'baseline']);
  if (!strategies.some(({ node }) => node.id === standing.state)) {
    throw new Fault(`is for ${quote(standing.state)}, which is no strategy of this machine`);
  }
  if (!Number.isFinite(standing.score)) throw wrong(standing.score, 'score', 'a number');
  amount(standing.weight, 'weight');
  if (standing.baseline !== null) amount(standing.baseline, 'baseline');
}

/** The node of a known state, or a stand-in for one that the snapshot may add. */
function state(id: unknown, key: string, { graph, undeclared }: Owner): Node {
  const node = graph.nodes.get(id as StateId);
  if (node && (!node.records?.retired || undeclared.includes(id))) return node;
  name(id, key);
  const mayBeNew = !node && id !== '*' && !graph.closed && (graph.rows?.has(String(id)) ?? true);
  if (mayBeNew && undeclared.includes(id)) return { ...graph.template, id: id as StateId };
  throw new Fault(`names the unknown state ${quote(id)}`, key);
}
