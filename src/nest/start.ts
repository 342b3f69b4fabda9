// Starts the children of a visit, and keeps them in step with the regions of its state.
import {
  FSMError,
  Visit,
  ask,
  begin,
  fail,
  latestVisit,
  release,
  type Machine,
  type Node,
  type StateId,
} from '../seam/index.js';
import { addFamily, adopt, childFor, freeDropped } from './children.js';
import { stopAll } from './family.js';
import { nextLegs } from './next-leg.js';
import {
  families,
  isInSync,
  lacksData,
  parentOf,
  recalled,
  regionsOf,
  startedChildrenOf,
  type Family,
  type Region,
} from './tree.js';

/** From this depth on, a stack overflow at a child's start is put down to the nesting. */
const SUSPECT_DEPTH = 100;

/** Starts and stops children to match the state's regions, which can change during a visit. */
export function syncChildren(visit: Visit): void {
  const current = regionsOf(visit.node);
  const known = families.get(visit);
  if (known ? isInSync(known) : !current.length) return;

  const family = known ?? addFamily(visit);
  const unstarted = known && regroup(known);
  for (let index = 0; index < current.length; index++) {
    const region = current[index] as Region;
    if (unstarted && !unstarted.has(region)) continue;
    try {
      if (region.fsm?.running) throw runningElsewhere(region);
      const first = firstVisit(childFor(visit.machine, region), region, visit);
      adopt(family, index); // Only now, so that to a snapshot from `entry` it has yet to start.
      begin(first);
    } catch (error) {
      fail(visit.machine, startError(visit, error));
    }
  }
}

/** Whether a visit has regions, but no child has been started in any. */
export function hasNoChildYet(visit: Visit): boolean {
  const family = families.get(visit);
  if (family?.firstChild !== undefined && !family.regions[0]?.isDropped) return false;
  return regionsOf(visit.node).length > 0 && !startedChildrenOf(visit).some(Boolean);
}

/** Stops the children whose regions are gone. Returns the regions that are to be started. */
function regroup(family: Family): Set<Region> {
  const { visit, waiting, children, regions: earlier } = family;
  const current = regionsOf(visit.node);
  const known = new Set(earlier);
  const dropped = children.filter((_, index) => earlier[index]?.isDropped);
  family.children = [...startedChildrenOf(visit)];
  family.firstChild = family.children[0];
  family.regions = current;
  family.waiting = undefined;
  if (dropped.length) {
    stopAll(dropped);
    release(visit.machine);
    freeDropped(visit.machine);
  }
  return new Set(current.filter((region) => !known.has(region) || waiting?.has(region)));
}

/** Where a child starts: on a jump's way, else by history, by `entry`, or in its initial state. */
function firstVisit(child: Machine, region: Region, parent: Visit): Visit {
  const leg = nextLegs.get(parent);
  if (leg?.region === region) return leg.next;

  const isDeep = region.history === 'deep' || recalled.get(parent);
  const last = region.history || isDeep ? resumableVisit(child, region) : undefined;
  if (!last) return new Visit(child, pickEntry(region, parent) ?? child.graph.initialNode());
  const visit = new Visit(child, last.node, last.data);
  recalled.set(visit, !!isDeep);
  return visit;
}

/** A child's last visit, if history may come back to its state. */
export function resumableVisit(child: Machine, { final, exits }: Region): Visit | undefined {
  const last = latestVisit(child);
  if (!last || lacksData.get(last)) return undefined;
  return last.node.disabled || final.has(last.node) || exits.has(last.node) ? undefined : last;
}

function pickEntry({ entry, graph }: Region, visit: Visit): Node | undefined {
  try {
    const id = entry && (ask(entry, visit) as StateId | undefined);
    return id === undefined ? undefined : graph.node(id);
  } catch (error) {
    fail(visit.machine, error);
    return undefined;
  }
}

function runningElsewhere({ graph }: Region): Error {
  return graph.error(
    'invalid-nesting',
    'this machine is running elsewhere. Nest a definition instead.',
  );
}

/** Users' errors are caught further in, so one that is not the library's is a stack overflow. */
function startError({ machine }: Visit, error: unknown): unknown {
  let depth = 0;
  for (let level = parentOf(machine); level; level = parentOf(level)) depth++;
  if (error instanceof FSMError || depth < SUSPECT_DEPTH) return error;
  return machine.root.graph.error(
    'invalid-nesting',
    `the machines are nested too deeply: the call stack ran out ${depth} levels down. Use fewer levels.`,
  );
}
