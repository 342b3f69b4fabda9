// Walks a tree of machines and visits, and writes it down.
import { childFor, regionsOf, type Region } from '../nest/region.js';
import { Phase, Status, heldOf, type Machine, type Visit } from '../seam/index.js';
import {
  captureBuffered,
  captureContests,
  captureCooldowns,
  captureData,
  captureVisitDetails,
} from './capture-details.js';
import type { MachineDetails, SavedMachine, SavedVisit, Snapshot } from './format.js';
import { undeclaredIn } from './undeclared.js';

export function captureTree(root: Machine): Snapshot {
  const { status, origin, visit, details } = captureMachine(root, true);
  const snapshot: Snapshot = { version: 1, dt: root.dt, status, origin, visit, details };
  if (root.origin && root.originData !== undefined)
    snapshot.originData = captureData(root.graph, root.origin, root.originData);
  return snapshot;
}

/** `keepsData` is false for a stopped child without history, whose data nothing will read again. */
function captureMachine(machine: Machine, keepsData: boolean): SavedMachine {
  // During an async exit, the machine is saved as it will be on arrival.
  const held = heldOf(machine);
  const top = held?.machine === machine ? held : machine.visit;
  return {
    status: statusOf(machine),
    origin: machine.origin?.id ?? null,
    visit: top ? captureVisit(top, keepsData) : null,
    details: captureMachineDetails(machine, top),
  };
}

function statusOf(machine: Machine): SavedMachine['status'] {
  if (machine.status === Status.Asleep) return 'new';
  return machine.running ? 'running' : 'stopped';
}

function captureMachineDetails(machine: Machine, top: Visit | undefined): MachineDetails | null {
  const paused = machine.records?.stack?.filter((visit) => visit !== top) ?? [];
  const visits = top ? [...paused, top] : [];
  const details: MachineDetails = {
    stack: paused.map((visit) => captureVisit(visit, true)),
    dormant: hasIdleChild(machine) ? captureDormant(machine, visits) : [],
    cooldowns: captureCooldowns(machine),
    buffered: captureBuffered(machine),
    contests: captureContests(machine),
    undeclared: undeclaredIn(machine, visits),
  };
  return isEmpty(details) ? null : details;
}

function isEmpty(details: MachineDetails): boolean {
  const { stack, dormant, cooldowns, buffered, contests, undeclared } = details;
  return [stack, dormant, cooldowns, buffered, contests, undeclared].every((list) => !list.length);
}

function captureVisit(visit: Visit, keepsData: boolean): SavedVisit {
  const { machine, node } = visit;
  const isDestination = visit === heldOf(machine);
  const saved: SavedVisit = {
    state: node.id,
    from: (isDestination ? machine.state : visit.from) ?? null,
    time: visit.time,
    children:
      visit.phase === Phase.Ended
        ? []
        : regionsOf(node).map((region) => captureStarted(visit, region)),
    details: captureVisitDetails(visit, isDestination),
  };
  if (keepsData && visit.data !== undefined)
    saved.data = captureData(machine.graph, node, visit.data);
  return saved;
}

function hasStarted(visit: Visit, region: Region): boolean {
  return visit.phase !== Phase.Ended && !!visit.records?.family?.hasStarted(region);
}

function captureStarted(visit: Visit, region: Region): SavedMachine | null {
  return hasStarted(visit, region) ? captureChild(childFor(visit.machine, region), region) : null;
}

function captureChild(child: Machine, { history }: Region): SavedMachine {
  return captureMachine(child, child.running || history);
}

function hasIdleChild({ records }: Machine): boolean {
  if (records?.children)
    for (const child of records.children.values()) if (!child.running) return true;
  return false;
}

function captureDormant(
  { graph, records }: Machine,
  visits: readonly Visit[],
): MachineDetails['dormant'] {
  const childIn = (region: Region): Machine | undefined => records?.children?.get(region);
  // One `FSM` can be the child of several states, and is saved only once.
  const seen = new Set(
    visits.flatMap((visit) =>
      regionsOf(visit.node)
        .filter((region) => hasStarted(visit, region))
        .map(childIn),
    ),
  );
  const dormant: MachineDetails['dormant'] = [];
  for (const node of graph.nodes.values()) {
    regionsOf(node).forEach((region, index) => {
      const child = childIn(region);
      if (!child?.visit || child.running || seen.has(child)) return;
      seen.add(child);
      dormant.push({ state: node.id, region: index, machine: captureChild(child, region) });
    });
  }
  return dormant;
}
