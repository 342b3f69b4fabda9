// Checks a snapshot against a description, whole, before anything is changed.
import { regionsOf, type Region } from '../nest/region.js';
import { extensionOf, quote, type Graph, type Node, type StateId } from '../seam/index.js';
import {
  Fault,
  amount,
  array,
  data,
  each,
  name,
  object,
  within,
  wrong,
  type Members,
} from './checks.js';
import type { SavedMachine, Snapshot } from './format.js';
import { statefulTimers } from './timers.js';

const MACHINE_KEYS = ['status', 'origin', 'visit', 'details'];
const ROOT_KEYS = ['version', 'dt', ...MACHINE_KEYS, 'originData'];
const MACHINE_DETAILS = ['stack', 'dormant', 'cooldowns', 'buffered', 'contests', 'undeclared'];
const VISIT_KEYS = ['state', 'from', 'time', 'children', 'details', 'data'];
const VISIT_DETAILS = ['owed', 'carry', 'delays', 'fired', 'waiting'];

const ROOT_STATUSES = ['new', 'running', 'stopped'];
const CHILD_STATUSES = ['running', 'stopped'];
const DORMANT_STATUSES = ['stopped'];

/** The machine that a part of a snapshot belongs to. */
interface Owner {
  readonly graph: Graph;
  readonly undeclared: unknown;
  readonly isRunning: boolean;
}

export function verify(graph: Graph, snapshot: unknown): asserts snapshot is Snapshot {
  try {
    if (typeof snapshot === 'string')
      throw new Fault('is a string. Pass it through JSON.parse first');
    const { version, dt, originData } = object(snapshot);
    if (typeof version === 'number' && version > 1) {
      throw new Fault(
        `has version ${version}, which is newer than this release reads. Update enum-fsm`,
      );
    }
    if (version !== 1) throw new Fault('has no "version" of 1, so save() did not make it');
    amount(dt, 'dt');
    data(originData, 'originData');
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
  const { status, origin, visit, details } = object(value, keys);
  if (!statuses.includes(status)) throw wrong(status, 'status', statuses.map(quote).join(' or '));
  const undeclared = (details as Members | null | undefined)?.undeclared;
  const owner = { graph, undeclared, isRunning: status === 'running' };
  if (origin !== null) state(origin, 'origin', owner);
  if (visit !== null) within(visit, 'visit', checkVisit, owner);
  if (details !== null) within(details, 'details', checkMachineDetails, owner);
  checkStack(value as SavedMachine);
}

function checkMachineDetails(value: unknown, owner: Owner): void {
  const details = object(value, MACHINE_DETAILS);
  array(details.undeclared, 'undeclared');
  each(details.stack, 'stack', checkVisit, owner);
  each(details.dormant, 'dormant', checkDormant, owner);
  each(details.cooldowns, 'cooldowns', checkCooldown, owner);
  each(details.buffered, 'buffered', checkBuffered, owner);
  each(details.contests, 'contests', checkContest, owner);
}

function checkStack({ status, origin, visit, details }: SavedMachine): void {
  if (status === 'new' && visit) throw new Fault('is new but has a visit');
  if (status === 'running' && !visit) throw new Fault('is running but has no visit');
  if ((origin === null) !== (visit === null))
    throw new Fault('must have both an origin and a visit, or neither');
  if (!details?.stack.length) return;
  if (status !== 'running') throw new Fault(`is ${status} but has paused visits`);
  const states = [...details.stack, visit].map((saved) => saved?.state);
  if (new Set(states).size < states.length) throw new Fault('has a state on its stack twice');
}

function checkVisit(value: unknown, owner: Owner): void {
  const visit = object(value, VISIT_KEYS);
  const node = state(visit.state, 'state', owner);
  if (visit.from !== null) state(visit.from, 'from', owner);
  data(visit.data, 'data');
  amount(visit.time, 'time');
  if (visit.details !== null)
    within(visit.details, 'details', checkVisitDetails, { ...owner, node });

  const regions = owner.isRunning ? regionsOf(node) : [];
  if (each(visit.children, 'children', checkChild, regions).length < regions.length) {
    throw new Fault('lacks a child that this machine has');
  }
}

function checkVisitDetails(value: unknown, owner: Owner & { node: Node }): void {
  const details = object(value, VISIT_DETAILS);
  amount(details.carry, 'carry');
  each(details.owed, 'owed', checkOwed, owner);
  each(details.waiting, 'waiting', checkWaiting, owner);
  const { drawing, calling } = statefulTimers(owner.graph, owner.node);
  if (
    each(details.delays, 'delays', checkDelay, owner).length > drawing.length ||
    each(details.fired, 'fired', checkFlag, owner).length > calling.length
  )
    throw new Fault('has timers that this machine does not have');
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
  within(dormant.machine, 'machine', checkStopped, region.graph);
}

function checkStopped(value: unknown, graph: Graph): void {
  checkMachine(value, graph, DORMANT_STATUSES);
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
  if (node && !node.records?.retired) return node;
  const isUndeclared = Array.isArray(undeclared) && undeclared.includes(id);
  if (node && isUndeclared) return node;
  name(id, key);
  const mayBeNew = !node && id !== '*' && !graph.closed && (graph.rows?.has(String(id)) ?? true);
  if (mayBeNew && isUndeclared) return { ...graph.template, id: id as StateId };
  throw new Fault(`names the unknown state ${quote(id)}`, key);
}
