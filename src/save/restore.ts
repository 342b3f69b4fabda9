import {
  Phase,
  Topic,
  announce,
  depart,
  extensionOf,
  isObserved,
  release,
  tell,
  type Cause,
  type Machine,
  type StateId,
  type Visit,
} from '../seam/index.js';
import { resume } from '../stack/pause.js';
import type { Snapshot } from './format.js';
import { copy, rebuild, reset, type Arrival } from './rebuild.js';

const RESTORE: Cause = { kind: 'restore' };

/** A machine that somebody listens to, and the state that it was in. */
interface Heard {
  readonly machine: Machine;
  readonly from: StateId | undefined;
}

/** Puts a tree where a verified snapshot says. Only for use inside a step. */
export function replaceAll(root: Machine, snapshot: Snapshot, runsHooks: boolean): void {
  const heard: Heard[] = [];
  endVisits(root, runsHooks, heard);
  if (root.backlog) release(root);
  reset(root);
  root.dt = snapshot.dt;
  root.originData = copy(snapshot.originData);
  const arrivals: Arrival[] = [];
  rebuild(root, snapshot, arrivals);

  note(heard, root, undefined);
  for (const { visit } of arrivals) note(heard, visit.machine, undefined);
  for (const { machine, from } of heard)
    tell({ topic: Topic.Changing, machine, cause: RESTORE, from, to: stateOf(machine) });
  for (const { visit, owed } of arrivals) {
    if (runsHooks || owed?.includes('enter')) runEnterHooks(visit);
  }
  for (const { visit, owed } of arrivals) if (owed?.includes('resume')) resume(visit);
  for (const { machine, from } of heard.reverse()) {
    if (machine.running || from !== undefined) announce(machine, stateOf(machine), from);
  }
}

function stateOf(machine: Machine): StateId | undefined {
  return machine.running ? machine.state : undefined;
}

function note(heard: Heard[], machine: Machine, from: StateId | undefined): void {
  if (!machine.records?.listeners && !isObserved(machine)) return;
  if (!heard.some((other) => other.machine === machine)) heard.push({ machine, from });
}

/** Ends a machine's visits, top and innermost first. */
function endVisits(machine: Machine, runsHooks: boolean, heard: Heard[]): void {
  if (!machine.visit || !machine.running) return;
  note(heard, machine, machine.state);
  endVisit(machine.visit, runsHooks, heard);
  const stack = machine.records?.stack;
  if (stack) for (const paused of [...stack].reverse()) endVisit(paused, runsHooks, heard);
}

function endVisit(visit: Visit, runsHooks: boolean, heard: Heard[]): void {
  if (visit.phase === Phase.Ended) return;
  visit.end();
  for (let part = visit.records?.firstPart; part; part = part.next) {
    // Children are not stopped in the usual way, which would run their hooks and tell of a stop.
    const { children } = part;
    if (!children) part.end();
    else
      for (let index = children.length - 1; index >= 0; index--)
        endVisits(children[index] as Machine, runsHooks, heard);
  }
  if (runsHooks) depart(visit, undefined);
}

function runEnterHooks(visit: Visit): void {
  const { graph } = visit.machine;
  const extension = extensionOf(graph);
  if (extension) extension.runEnterHooks(visit);
  else graph.engine.enter(visit);
}
