// Checks that a value has the form of a snapshot, whatever the description that it is to go into.
import { quote, type Graph } from '../seam/index.js';
import type { SavedMachine, Snapshot } from './format.js';

type Members = Record<string, unknown>;
/** Throws a `Fault`. It is given the machines that the value lies in. */
type Check = (value: unknown, around: SavedMachine[]) => void;

/** What is wrong with a snapshot. It gathers its path as it is thrown outward. */
class Fault extends Error {
  path = '';
}

function wrong(value: unknown, wanted: string): Fault {
  return new Fault(value === undefined ? 'is missing' : `must be ${wanted}`);
}

function membersOf(value: unknown): Members {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Members;
  throw wrong(value, 'an object');
}

function checkAt(key: string | number, check: Check, value: unknown, around: SavedMachine[]): void {
  try {
    check(value, around);
  } catch (error) {
    if (error instanceof Fault)
      error.path = (typeof key === 'number' ? `[${key}]` : `.${key}`) + error.path;
    throw error;
  }
}

/** An object that has the `required` members, may have the `optional` ones, and has no others. */
function object(required: Record<string, Check>, optional: Record<string, Check> = {}): Check {
  const keys = Object.keys(required);
  const all = Object.entries({ ...required, ...optional });
  const rules = new Map(all.map(([key, check]) => [key, { check, isRequired: key in required }]));
  return (value, around) => {
    const members = membersOf(value);
    let found = 0;
    for (const key in members) {
      const rule = rules.get(key);
      const member = members[key];
      if (rule === undefined) throw new Fault(`has the unknown key ${quote(key)}`);
      if (member === undefined) continue;
      if (rule.isRequired) found++;
      checkAt(key, rule.check, member, around);
    }
    if (found === keys.length) return;
    for (const key of keys) checkAt(key, required[key] as Check, members[key], around);
  };
}

function list(check: Check): Check {
  return (value, around) => {
    if (!Array.isArray(value)) throw wrong(value, 'an array');
    for (let index = 0; index < value.length; index++) checkAt(index, check, value[index], around);
  };
}

function or(exception: unknown, check: Check): Check {
  return (value, around) => {
    if (value !== exception) check(value, around);
  };
}

function is(wanted: string, test: (value: unknown) => boolean): Check {
  return (value) => {
    if (!test(value)) throw wrong(value, wanted);
  };
}

function oneOf(...values: unknown[]): Check {
  return is(values.map(quote).join(' or '), (value) => values.includes(value));
}

const finite = is('a number', Number.isFinite);
const amount = is('a number of 0 or more', (it) => Number.isFinite(it) && (it as number) >= 0);
const whole = is('a whole number of 0 or more', (it) => Number.isInteger(it) && Number(it) >= 0);
const text = is('a string', (it) => typeof it === 'string');
const state = is('a string or a number', (it) => typeof it === 'string' || Number.isFinite(it));
const names = is('an object of numbers', (it) =>
  Object.values(membersOf(it)).every(Number.isFinite),
);
const flag = oneOf(true, false);
const marks = list(text);
/** It is checked as it is copied. */
const data: Check = () => undefined;

const PLAN = { data, carry: amount, undeclared: flag };
const route = list(object({ region: whole, state }, { ...PLAN, regionMarks: marks, names }));
const sequence = object({
  shape: text,
  step: whole,
  since: amount,
  duration: or(null, amount),
  waiting: flag,
  rounds: list(or(null, whole)),
});
const visitDetails = object(
  {},
  {
    owed: list(oneOf('enter', 'resume')),
    unfinished: list(whole),
    hookCount: whole,
    taskMarks: marks,
    ended: list(flag),
    timerMarks: marks,
    delays: list(or(null, or('never', amount))),
    fired: list(flag),
    sequenceMarks: marks,
    sequences: list(or(null, sequence)),
    carry: amount,
    waiting: list(object({ state, own: flag }, { ...PLAN, reenter: flag, up: whole, route })),
    route,
    recalling: flag,
    stranded: flag,
    lacksData: flag,
  },
);
const visit = object(
  {
    state,
    from: or(null, state),
    time: amount,
    children: list(
      or(
        null,
        machine(() => child),
      ),
    ),
    details: or(null, visitDetails),
  },
  { regionMarks: marks, data },
);
const standing = object({ state, score: finite, weight: amount, baseline: or(null, amount) });
const idle = machine(() => stoppedChild);
const machineDetails = object(
  {},
  {
    stack: list(visit),
    dormant: list(
      object(
        { state },
        { regionMarks: marks, children: list(or(null, idle)), region: whole, machine: idle },
      ),
    ),
    cooldowns: list(object({ state, left: amount })),
    buffered: list(object({ event: state, duration: amount, age: amount }, { payload: data })),
    contests: list(object({ rest: amount, standings: list(standing) })),
    undeclared: list(state),
    retired: list(state),
  },
);
const MACHINE = {
  origin: or(null, state),
  visit: or(null, visit),
  details: or(null, machineDetails),
};
const child: Check = object({ status: oneOf('running', 'stopped'), ...MACHINE }, { names });
const stoppedChild: Check = object({ status: oneOf('stopped'), ...MACHINE }, { names });
const root = object(
  { version: whole, dt: amount, status: oneOf('new', 'running', 'stopped'), ...MACHINE },
  { names, originData: data },
);

/** A machine whose members agree. Their check is looked up late, as machines lie in machines. */
function machine(members: () => Check): Check {
  return (value, around) => {
    const saved = value as SavedMachine;
    if (around.includes(saved)) throw new Fault('holds a cycle');
    around.push(saved);
    members()(saved, around);
    around.pop();
    const { status, visit, details } = saved;
    if (status === 'new' && visit) throw new Fault('is new but has a visit');
    if (status === 'running' && !visit) throw new Fault('is running but has no visit');
    if (visit && saved.origin === null) throw new Fault('has a visit but no origin');
    if (status !== 'running' && details?.stack?.length)
      throw new Fault(`is ${status} but has paused visits`);
  };
}

const tree = machine(() => root);

/** Refuses all but a snapshot of version 1 or 2, with the place of the fault. */
export function checkForm(graph: Graph, snapshot: unknown): Snapshot {
  try {
    if (typeof snapshot === 'string')
      throw new Fault('is a string. Pass it through JSON.parse first');
    const { version } = membersOf(snapshot);
    if (typeof version === 'number' && version > 2) {
      throw new Fault(
        `has version ${version}, which is newer than this release reads. Update enum-fsm`,
      );
    }
    if (version !== 1 && version !== 2)
      throw new Fault('has no "version" of 1 or 2, so save() did not make it');
    tree(snapshot, []);
    return snapshot as Snapshot;
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const problem = `cannot restore: snapshot${error.path} ${error.message}.`;
    throw graph.error('invalid-snapshot', problem);
  }
}
