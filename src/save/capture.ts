// Walks a tree of machines and visits, and writes it down.
import {
  holdOf,
  isAsleep,
  latestVisit,
  originOf,
  origins,
  type Machine,
  type Visit,
} from '../seam/index.js';
import { pausedIn } from '../stack/internal.js';
import type { MachineDetails, SavedMachine, SavedVisit, Snapshot, VisitDetails } from './format.js';
import { dataOut, savedTimeOf } from './json.js';
import type { Writer } from './keeper.js';
import { OF_MACHINES, OF_VISITS } from './keepers/index.js';
import { captureChildren } from './keepers/nest.js';
import { namesOut } from './names.js';
import { undeclaredIn } from './undeclared.js';

export function captureTree(root: Machine, hasNames: boolean): Snapshot {
  const { status, origin, visit, details, names } = captureMachine(
    root,
    root.running,
    true,
    hasNames,
  );
  const snapshot: Snapshot = { version: 1, dt: root.dt, status, origin, visit, details };
  if (names) snapshot.names = names;
  const start = origins.get(root);
  if (start?.data !== undefined) snapshot.originData = dataOut(root.graph, start.node, start.data);
  return snapshot;
}

function captureMachine(
  machine: Machine,
  isRunning: boolean,
  history: boolean | 'deep',
  hasNames: boolean,
): SavedMachine {
  // During an async exit, the machine is saved as it will be on arrival.
  const next = holdOf(machine)?.next;
  const top = next?.machine === machine ? next : latestVisit(machine);
  const visits = top && isRunning ? stackUnder(top) : [];
  const writer: Writer = {
    visits,
    isDeep: history === 'deep',
    hasNames,
    visit: captureVisit,
    machine: captureMachine,
  };
  // No hook gets the data of a stopped child again, unless history brings it back.
  const visit = top ? captureVisit(top, writer, isRunning || !!history) : null;
  const saved: SavedMachine = {
    status: isRunning ? 'running' : isAsleep(machine) ? 'new' : 'stopped',
    origin: (top && originOf(machine)?.id) ?? null,
    visit,
    details: captureMachineDetails(machine, writer),
  };
  if (hasNames) saved.names = namesOut(machine.graph);
  return saved;
}

/** A machine's visits, bottom first. One that is about to resume is still among the paused. */
function stackUnder(top: Visit): Visit[] {
  const paused = pausedIn(top.machine);
  return paused.length ? [...paused.filter((visit) => visit !== top), top] : [top];
}

function captureMachineDetails(machine: Machine, writer: Writer): MachineDetails | null {
  const undeclared = undeclaredIn(machine, writer.visits);
  let found: Partial<MachineDetails> | undefined = undeclared.length ? {} : undefined;
  for (const keeper of OF_MACHINES) found = merge(found, keeper.capture(machine, writer));
  if (!found) return null;
  return {
    stack: [],
    dormant: [],
    cooldowns: [],
    buffered: [],
    contests: [],
    undeclared,
    ...found,
  };
}

function captureVisit(visit: Visit, writer: Writer, keepsData = true): SavedVisit {
  const { machine, node } = visit;
  const saved: SavedVisit = {
    state: node.id,
    from: (visit === holdOf(machine)?.next ? machine.state : visit.from) ?? null,
    time: savedTimeOf(visit),
    children: writer.visits.length ? captureChildren(visit, writer) : [],
    details: captureVisitDetails(visit, writer),
  };
  if (keepsData && visit.data !== undefined) saved.data = dataOut(machine.graph, node, visit.data);
  return saved;
}

function captureVisitDetails(visit: Visit, writer: Writer): VisitDetails | null {
  let found: Partial<VisitDetails> | undefined;
  for (const keeper of OF_VISITS) found = merge(found, keeper.capture(visit, writer));
  return found ? { owed: [], carry: 0, delays: [], fired: [], waiting: [], ...found } : null;
}

function merge<Part>(earlier: Part | undefined, part: Part | undefined): Part | undefined {
  return part ? { ...earlier, ...part } : earlier;
}
