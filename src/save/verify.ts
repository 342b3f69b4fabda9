// Checks a snapshot against a description, whole, before anything is changed.
import { quote, type Graph } from '../seam/index.js';
import {
  Fault,
  amount,
  data,
  list,
  membersOf,
  name,
  object,
  or,
  state,
  wrong,
  type Check,
  type Members,
  type Scope,
} from './checks.js';
import type { SavedMachine, Snapshot } from './format.js';
import { KEEPERS } from './keepers/index.js';
import { checkChildren } from './keepers/nest.js';

function details(of: 'machine' | 'visit', others?: Record<string, Check>): Check {
  const checks = KEEPERS.flatMap((keeper) => Object.entries<Check>(keeper[of]?.checks ?? {}));
  return or(null, object({ ...others, ...Object.fromEntries(checks) }));
}

const visit = object({
  state(id, scope) {
    scope.node = state(id, scope);
  },
  from: or(null, state),
  time: amount,
  children: checkChildren,
  details: details('visit'),
  data,
});

/** For a key that has been checked ahead of the others. */
const checked: Check = () => undefined;

const MACHINE = {
  status: checked,
  origin: or(null, state),
  visit: or(null, visit),
  details: details('machine', { undeclared: list(name) }),
};
const child = object(MACHINE);
const root = object({ version: checked, dt: amount, ...MACHINE, originData: data });

export function verify(graph: Graph, snapshot: unknown): asserts snapshot is Snapshot {
  try {
    if (typeof snapshot === 'string')
      throw new Fault('is a string. Pass it through JSON.parse first');
    const { version } = membersOf(snapshot);
    if (typeof version === 'number' && version > 1) {
      throw new Fault(
        `has version ${version}, which is newer than this release reads. Update enum-fsm`,
      );
    }
    if (version !== 1) throw new Fault('has no "version" of 1, so save() did not make it');
    checkMachine(snapshot, graph, ['new', 'running', 'stopped']);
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
  const undeclared = (details as Members | null | undefined)?.undeclared;
  const isRunning = status === 'running';
  const scope = {
    graph,
    undeclared,
    isRunning,
    parent,
    node: undefined,
    visit,
    machine: checkMachine,
  };
  (parent ? child : root)(value, scope);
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
