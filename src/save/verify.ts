// Checks a snapshot against a description, whole, before anything is changed.
import { quote, type Graph } from '../seam/index.js';
import {
  Fault,
  amount,
  copyOf,
  data,
  list,
  membersOf,
  name,
  object,
  onlyMembers,
  readNames,
  state,
  under,
  wrong,
  type Check,
  type Members,
  type Scope,
} from './checks.js';
import type { SavedMachine, Snapshot } from './format.js';
import { KEEPERS } from './keepers/index.js';
import { checkChildren } from './keepers/nest.js';

function detailsOf(
  owner: 'machine' | 'visit',
  others?: Record<string, Check>,
): ReturnType<typeof object> {
  const checks = KEEPERS.flatMap((keeper) => Object.entries<Check>(keeper[owner]?.checks ?? {}));
  return object({ ...others, ...Object.fromEntries(checks) });
}

const machineDetails = detailsOf('machine', { undeclared: list(name) });
const visitDetails = detailsOf('visit');

/** Deep enough for the deepest tree that is known to run. */
const MAX_DEPTH = 2000;
const ROOT_STATUSES = ['new', 'running', 'stopped'];
const MACHINE_KEYS = ['status', 'origin', 'visit', 'details', 'names'];
const ROOT_KEYS = ['version', 'dt', ...MACHINE_KEYS, 'originData'];
const VISIT_KEYS = ['state', 'from', 'time', 'children', 'details', 'data'];

/** Returns the snapshot, or if it has names, a copy in which the states have today's numbers. */
export function verify(graph: Graph, snapshot: unknown): Snapshot {
  try {
    if (typeof snapshot === 'string')
      throw new Fault('is a string. Pass it through JSON.parse first');
    const { version, names } = membersOf(snapshot);
    if (typeof version === 'number' && version > 1) {
      throw new Fault(
        `has version ${version}, which is newer than this release reads. Update enum-fsm`,
      );
    }
    if (version !== 1) throw new Fault('has no "version" of 1, so save() did not make it');
    const checked = names ? copyOf(snapshot, MAX_DEPTH) : snapshot;
    checkMachine(checked, graph, ROOT_STATUSES);
    return checked as Snapshot;
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    throw graph.error(
      'invalid-snapshot',
      `cannot restore: snapshot${error.path} ${error.message}.`,
    );
  }
}

// Every snapshot is full of machines and visits, so these two are spelled out, which is faster.
function checkMachine(
  value: unknown,
  graph: Graph,
  statuses: readonly unknown[],
  parent?: Scope,
): void {
  const saved = onlyMembers(value, parent ? MACHINE_KEYS : ROOT_KEYS);
  const { status, origin, visit, details } = saved;
  if (!statuses.includes(status))
    throw Object.assign(wrong(status, statuses.map(quote).join(' or ')), { path: '.status' });
  const scope: Scope = {
    graph,
    undeclared: (details as Members | null | undefined)?.undeclared,
    isRunning: status === 'running',
    parent,
    node: undefined,
    names: undefined,
    visit: checkVisit,
    machine: checkMachine,
  };
  let key = 'dt';
  try {
    if (!parent) amount(saved.dt);
    key = 'originData';
    data(saved.originData);
    key = 'names';
    readNames(saved.names, scope);
    key = 'origin';
    if (origin !== null) state(origin, scope, saved, key);
    key = 'visit';
    if (visit !== null) checkVisit(visit, scope);
    key = 'details';
    if (details !== null) machineDetails(details, scope);
  } catch (error) {
    throw under(key, error);
  }
  checkAgreement(value as SavedMachine);
}

function checkVisit(value: unknown, scope: Scope): void {
  const saved = onlyMembers(value, VISIT_KEYS);
  let key = 'state';
  try {
    scope.node = state(saved.state, scope, saved, key);
    key = 'from';
    if (saved.from !== null) state(saved.from, scope, saved, key);
    key = 'time';
    amount(saved.time);
    key = 'children';
    checkChildren(saved.children, scope);
    key = 'details';
    if (saved.details !== null) visitDetails(saved.details, scope);
    key = 'data';
    data(saved.data);
  } catch (error) {
    throw under(key, error);
  }
}

function checkAgreement({ status, origin, visit, details }: SavedMachine): void {
  if (status === 'new' && visit) throw new Fault('is new but has a visit');
  if (status === 'running' && !visit) throw new Fault('is running but has no visit');
  if ((origin === null) !== (visit === null))
    throw new Fault('must have both an origin and a visit, or neither');
  if (!details?.stack.length) return;
  if (status !== 'running') throw new Fault(`is ${status} but has paused visits`);
  const states = [...details.stack, visit].map((saved) => saved?.state);
  if (new Set(states).size < states.length) throw new Fault('has a state on its stack twice');
}
