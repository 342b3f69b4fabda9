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
  or,
  readNames,
  state,
  wrong,
  type Check,
  type Members,
  type Scope,
} from './checks.js';
import type { SavedMachine, Snapshot } from './format.js';
import { OF_MACHINES, OF_VISITS } from './keepers/index.js';
import { checkChildren } from './keepers/nest.js';

function checksOf(keepers: readonly { checks: Record<string, Check> }[]): Record<string, Check> {
  return Object.fromEntries(keepers.flatMap(({ checks }) => Object.entries(checks)));
}

const machineDetails = object({ undeclared: list(name), ...checksOf(OF_MACHINES) });
const visitDetails = object(checksOf(OF_VISITS));

/** Deep enough for the deepest tree that is known to run. */
const MAX_DEPTH = 2000;
const ROOT_STATUSES = ['new', 'running', 'stopped'];

const checkVisit = object({
  state(id, scope, owner, key) {
    scope.node = state(id, scope, owner, key);
  },
  from: or(null, state),
  time: amount,
  children: checkChildren,
  details: or(null, visitDetails),
  data,
});

/** The names come first, as every state is read by them. */
const MACHINE: Record<string, Check> = {
  status: () => undefined, // `checkMachine` knows which it may be.
  names: readNames,
  origin: or(null, state),
  visit: or(null, checkVisit),
  details: or(null, machineDetails),
};
const childMachine = object(MACHINE);
const rootMachine = object({ version: amount, dt: amount, ...MACHINE, originData: data });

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

function checkMachine(
  value: unknown,
  graph: Graph,
  statuses: readonly unknown[],
  parent?: Scope,
): void {
  const { status, details } = membersOf(value);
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
  (parent ? childMachine : rootMachine)(value, scope);
  checkAgreement(value as SavedMachine);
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
