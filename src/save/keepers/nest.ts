// The children of a visit, and those whose state is not active.
import {
  addFamily,
  adopt,
  childFor,
  childrenOf,
  regionsOf,
  spawnedChildren,
  startedChildrenOf,
  type Region,
} from '../../nest/internal.js';
import {
  hasEnded,
  latestVisit,
  type Machine,
  type Node,
  type StateId,
  type Visit,
} from '../../seam/index.js';
import { isPaused } from '../../stack/internal.js';
import { Fault, amount, each, list, object, state, type Check, type Scope } from '../checks.js';
import type { MachineDetails, SavedMachine, SavedVisit } from '../format.js';
import type { Keeper, Reader, Writer } from '../keeper.js';

function captureChild(
  child: Machine,
  region: Region,
  isRunning: boolean,
  writer: Writer,
): SavedMachine {
  return writer.machine(child, isRunning, writer.isDeep ? 'deep' : region.history, writer.hasNames);
}

/** A visit that is saved from its exit hook has stopped its children, but they count as running. */
export function captureChildren(visit: Visit, writer: Writer): SavedVisit['children'] {
  const regions = regionsOf(visit.node);
  if (!regions.length) return [];
  const started = startedChildrenOf(visit);
  const justStopped = hasEnded(visit) ? new Set(childrenOf(visit)) : undefined;
  return regions.map((region, index) => {
    const child = started[index];
    return child
      ? captureChild(child, region, child.running || !!justStopped?.has(child), writer)
      : null;
  });
}

const CHILD_STATUSES = ['running', 'stopped'];

const checkChild: Check = (child, scope, _all, index) => {
  const region = scope.isRunning ? regionsOf(scope.node as Node)[index as number] : undefined;
  if (!region) throw new Fault('is a child that this machine does not have');
  if (child !== null) scope.machine(child, region.graph, CHILD_STATUSES, scope);
};

export function checkChildren(children: unknown, scope: Scope): void {
  const { length } = each(checkChild, children, scope);
  if (scope.isRunning && length < regionsOf(scope.node as Node).length)
    throw new Fault('lacks a child that this machine has');
}

export function rebuildChildren(visit: Visit, saved: SavedVisit['children'], reader: Reader): void {
  if (!saved.length) return;
  const family = addFamily(visit);
  family.regions.forEach((region, index) => {
    const child = saved[index];
    if (child) reader.machine(adopt(family, index), child, isPaused(visit));
    else (family.waiting ??= new Set()).add(region);
  });
}

/** For a region that has been checked to be there. */
export function childAt(machine: Machine, node: Node, region: number): Machine {
  return childFor(machine, regionsOf(node)[region] as Region);
}

function captureDormant(machine: Machine, writer: Writer): MachineDetails['dormant'] {
  const children = spawnedChildren.get(machine);
  // One `FSM` can be the child of several states, and is saved only once.
  const seen = new Set(writer.visits.flatMap(startedChildrenOf));
  return Array.from(machine.graph.nodes.values()).flatMap((node) =>
    regionsOf(node).flatMap((region, index) => {
      const child = children?.get(region);
      if (!child || !latestVisit(child) || child.running || seen.has(child)) return [];
      seen.add(child);
      return { state: node.id, region: index, machine: captureChild(child, region, false, writer) };
    }),
  );
}

function hasIdleChild(machine: Machine): boolean {
  const children = spawnedChildren.get(machine);
  if (children) for (const child of children.values()) if (!child.running) return true;
  return false;
}

const checkDormant: Check = (value, scope, dormant) => {
  const region = regionsOf(scope.graph.find(dormant.state as StateId))[dormant.region as number];
  if (!region) throw new Fault('is for a child that this machine does not have');
  scope.machine(value, region.graph, ['stopped'], scope);
};

export const nest: Keeper = {
  declares: (node) => regionsOf(node).length,
  machine: {
    capture(machine, writer) {
      const dormant = hasIdleChild(machine) ? captureDormant(machine, writer) : undefined;
      return dormant?.length ? { dormant } : undefined;
    },
    checks: { dormant: list(object({ state, region: amount, machine: checkDormant })) },
    rebuild(machine, { dormant }, reader) {
      for (const saved of dormant) {
        const child = childAt(machine, machine.graph.node(saved.state), saved.region);
        reader.machine(child, saved.machine, false);
      }
    },
  },
};
