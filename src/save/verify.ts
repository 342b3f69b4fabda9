// Checks a snapshot against a description, whole, before anything is changed.
import { regionsOf } from '../nest/region.js';
import {
  extensionOf,
  quote,
  type FSMError,
  type Graph,
  type Node,
  type StateId,
} from '../seam/index.js';
import { Fault, amount, at, data, expect, list, object, type Members } from './checks.js';
import type { SavedMachine, Snapshot } from './format.js';
import { statefulTimers } from './timers.js';

export function verify(graph: Graph, snapshot: unknown): asserts snapshot is Snapshot {
  try {
    if (typeof snapshot === 'string')
      throw new Fault('is a string. Pass it through JSON.parse first');
    const { version } = object(snapshot);
    if (typeof version === 'number' && version > 1)
      throw new Fault(
        `has version ${String(version)}, which is newer than this release reads. Update enum-fsm`,
      );
    if (version !== 1) throw new Fault('has no "version" of 1, so save() did not make it');
    checkMachine(graph, snapshot, 'root');
  } catch (error) {
    throw error instanceof Fault ? refusal(graph, error) : error;
  }
}

function refusal(graph: Graph, { path, message }: Fault): FSMError {
  return graph.error('invalid-snapshot', `cannot restore: snapshot${path} ${message}.`);
}

const MACHINE_KEYS = [
  'status',
  'origin',
  'dt',
  'visits',
  'dormant',
  'cooldowns',
  'buffered',
  'contests',
  'undeclared',
];
const VISIT_KEYS = [
  'state',
  'from',
  'data',
  'time',
  'owed',
  'carry',
  'delays',
  'fired',
  'children',
];

function checkMachine(graph: Graph, value: unknown, role: 'root' | 'child' | 'dormant'): void {
  const machine = object(value, role === 'root' ? ['version', ...MACHINE_KEYS] : MACHINE_KEYS);
  const undeclared = list(machine, 'undeclared', (id) => {
    expect(typeof id === 'string' || Number.isFinite(id), 'a state', id);
  });
  const state = (id: unknown): Node => nodeFor(graph, id, undeclared);
  const statuses = {
    root: ['new', 'running', 'stopped'],
    child: ['running', 'stopped'],
    dormant: ['stopped'],
  }[role];
  at(machine, 'status', (status) => {
    expect(statuses.includes(status as string), statuses.map(quote).join(' or '), status);
  });
  at(machine, 'dt', amount);
  at(machine, 'origin', (origin) => {
    if (origin === null) return;
    at(object(origin, ['state', 'data']), 'state', state);
    at(origin as Members, 'data', data);
  });
  list(machine, 'visits', (visit) => {
    checkVisit(graph, object(visit, VISIT_KEYS), state, machine.status === 'running');
  });
  checkStack(machine as unknown as SavedMachine);
  list(machine, 'dormant', (item) => {
    const dormant = object(item, ['state', 'region', 'machine']);
    const region = regionsOf(at(dormant, 'state', state))[dormant.region as number];
    if (!Number.isInteger(dormant.region) || !region)
      throw new Fault('is for a child that this machine does not have');
    at(dormant, 'machine', (child) => {
      checkMachine(region.graph, child, 'dormant');
    });
  });
  checkTiming(machine, state);
  checkContests(graph, machine);
}

function checkStack({ status, visits, origin }: SavedMachine): void {
  const [least, most] = { new: [0, 0], running: [1, Infinity], stopped: [0, 1] }[status] as [
    number,
    number,
  ];
  if (visits.length < least || visits.length > most)
    throw new Fault(`is ${status} but has ${String(visits.length)} visits`);
  if (!origin !== !visits.length)
    throw new Fault('must have both an origin and a visit, or neither');
  if (new Set(visits.map(({ state }) => state)).size < visits.length)
    throw new Fault('has a state on its stack twice');
}

function checkVisit(
  graph: Graph,
  visit: Members,
  state: (id: unknown) => Node,
  isLive: boolean,
): void {
  const node = at(visit, 'state', state);
  if (visit.from !== null) at(visit, 'from', state);
  at(visit, 'data', data);
  at(visit, 'time', amount);
  at(visit, 'carry', amount);
  at(visit, 'owed', (owed) => {
    expect(
      owed === null || (isLive && (owed === 'enter' || owed === 'resume')),
      '"enter", "resume" or null',
      owed,
    );
  });
  const delays = list(visit, 'delays', (delay) => {
    if (delay !== null && delay !== 'never') amount(delay);
  });
  const fired = list(visit, 'fired', (flag) => {
    expect(typeof flag === 'boolean', 'true or false', flag);
  });
  const { drawing, calling } = statefulTimers(graph, node);
  if (delays.length > drawing.length || fired.length > calling.length)
    throw new Fault('has timers that this machine does not have');

  if (visit.children === null) return;
  const regions = isLive ? regionsOf(node) : [];
  const children = list(visit, 'children', (child, index) => {
    const region = regions[index];
    if (!region) throw new Fault('is a child that this machine does not have');
    checkMachine(region.graph, child, 'child');
  });
  if (children.length < regions.length) throw new Fault('lacks a child that this machine has');
}

function checkTiming(machine: Members, state: (id: unknown) => Node): void {
  list(machine, 'cooldowns', (item) => {
    const cooldown = object(item, ['state', 'left']);
    at(cooldown, 'state', state);
    at(cooldown, 'left', amount);
  });
  list(machine, 'buffered', (item) => {
    const buffered = object(item, ['event', 'payload', 'duration', 'age']);
    at(buffered, 'event', (event) => {
      expect(typeof event === 'string' || Number.isFinite(event), "an event's name", event);
    });
    at(buffered, 'payload', data);
    at(buffered, 'duration', amount);
    at(buffered, 'age', amount);
  });
}

function checkContests(graph: Graph, machine: Members): void {
  const contests = extensionOf(graph)?.records.contests ?? [];
  list(machine, 'contests', (item, index) => {
    const contest = object(item, ['rest', 'standings']);
    at(contest, 'rest', amount);
    list(contest, 'standings', (value) => {
      const standing = object(value, ['state', 'score', 'weight', 'baseline']);
      const isKnown = contests[index]?.strategies.some(({ node }) => node.id === standing.state);
      if (!isKnown)
        throw new Fault(`is for ${quote(standing.state)}, which is no strategy of this machine`);
      at(standing, 'score', (score) => {
        expect(Number.isFinite(score), 'a number', score);
      });
      at(standing, 'weight', amount);
      if (standing.baseline !== null) at(standing, 'baseline', amount);
    });
  });
}

function nodeFor(graph: Graph, id: unknown, undeclared: readonly unknown[]): Node {
  const node = graph.nodes.get(id as StateId);
  if (node && (!node.records?.retired || undeclared.includes(id))) return node;
  const mayBeNew = !node && id !== '*' && !graph.closed && (graph.rows?.has(String(id)) ?? true);
  if (mayBeNew && undeclared.includes(id)) return { ...graph.template, id: id as StateId };
  expect(id !== undefined, 'a state', id);
  throw new Fault(`names the unknown state ${quote(id)}`);
}
