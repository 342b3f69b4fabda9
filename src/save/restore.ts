import {
  Phase,
  Topic,
  announce,
  childrenOf,
  depart,
  extensionOf,
  release,
  tell,
  type Cause,
  type Machine,
  type StateId,
  type Visit,
} from '../seam/index.js';
import { resume } from '../stack/pause.js';
import type { Snapshot } from './format.js';
import { rebuild, reset, type Arrivals } from './rebuild.js';

const RESTORE: Cause = { kind: 'restore' };

/** Puts a tree where a verified snapshot says. Only for use inside a step. */
export function replaceAll(root: Machine, snapshot: Snapshot, runsHooks: boolean): void {
  const origins = new Map<Machine, StateId | undefined>([[root, undefined]]);
  endVisits(root, runsHooks, origins);
  release(root);
  reset(root);
  const arrivals: Arrivals = new Map();
  rebuild(root, snapshot, arrivals);

  for (const { machine } of arrivals.keys()) origins.set(machine, origins.get(machine));
  const changes = [...origins].map(([machine, from]) => ({
    machine,
    from,
    to: machine.running ? machine.state : undefined,
  }));
  for (const change of changes) tell({ topic: Topic.Changing, cause: RESTORE, ...change });
  for (const [visit, owed] of arrivals) {
    if (runsHooks || owed === 'enter') runEnterHooks(visit);
    else if (owed === 'resume') resume(visit);
  }
  for (const { machine, to, from } of changes.reverse())
    if ((to ?? from) !== undefined) announce(machine, to, from);
}

/** Ends a machine's visits, top and innermost first, and notes the state that each machine was in. */
function endVisits(
  machine: Machine,
  runsHooks: boolean,
  origins: Map<Machine, StateId | undefined>,
): void {
  if (!machine.visit || !machine.running) return;
  origins.set(machine, machine.state);
  for (const visit of [...(machine.records?.stack ?? []), machine.visit].reverse()) {
    if (visit.phase === Phase.Ended) continue;
    visit.end();
    for (const child of [...childrenOf(visit)].reverse())
      endVisits(child.machine, runsHooks, origins);
    for (const part of visit.records?.parts ?? []) if (!part.children) part.end();
    if (runsHooks) depart(visit, undefined);
  }
}

function runEnterHooks(visit: Visit): void {
  const { graph } = visit.machine;
  const extension = extensionOf(graph);
  if (extension) extension.runEnterHooks(visit);
  else graph.engine.enter(visit);
}
