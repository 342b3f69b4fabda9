// The changes that are still to be made, which for a jump have a way up and a way down.
import {
  NONE,
  childFor,
  childIn,
  jumpingOut,
  nextLegs,
  parentOf,
  recalled,
  regionsOf,
  startedChildrenOf,
} from '../../nest/internal.js';
import {
  GO,
  Visit,
  attach,
  commit,
  queuedChangeOf,
  quote,
  type Cause,
  type Machine,
} from '../../seam/index.js';
import { defer, deferred, isPaused, type Deferred } from '../../stack/internal.js';
import { carries } from '../../targets/internal.js';
import type { SavedChange, SavedLeg, SavedPlan, VisitDetails } from '../format.js';
import { copyIn, copyOut } from '../json.js';
import type { VisitKeeper } from '../keeper.js';
import { REGIONS, regionMarksOf } from '../kinds.js';
import { Level, misfitIn, type Place } from '../level.js';
import { match } from '../match.js';
import { isDeclared, savedNameOf } from '../names.js';

export const changes: VisitKeeper = {
  capture(visit) {
    const carry = carries.get(visit);
    const queued = queuedChangeOf(visit);
    const earlier = deferred.get(visit) ?? NONE;
    const all = queued ? [...earlier, { ...queued, isOwn: true }] : earlier;
    // Deep history may have yet to bring back one of the visit's children.
    const isRecalling = recalled.get(visit) && startedChildrenOf(visit).includes(undefined);
    let details: VisitDetails | undefined = isRecalling ? { recalling: true } : captureRoute(visit);
    if (carry) details = { ...details, carry };
    if (all.length)
      details = { ...details, waiting: all.map((change) => captureChange(visit, change)) };
    return details;
  },
  fit({ carry, route, recalling, waiting }, { place, parts }) {
    if (carry) parts.push((visit) => carries.set(visit, carry));
    if (recalling) parts.push((visit) => recalled.set(visit, true));
    if (route) parts.push(fitRoute(route, place, place));
    if (waiting) for (const change of waiting) parts.push(fitChange(change, place));
  },
};

function capturePlan(visit: Visit): SavedPlan {
  const { machine, node, data } = visit;
  const { graph } = machine;
  const plan: SavedPlan = { state: savedNameOf(graph, node) };
  if (data !== undefined) plan.data = copyOut(graph, node.name, data);
  if (carries.get(visit)) plan.carry = carries.get(visit);
  if (!isDeclared(graph, node)) plan.undeclared = true;
  return plan;
}

/** The way on from a visit, until the child that it leads into has started. */
function captureRoute(first: Visit): { route: SavedLeg[] } | undefined {
  const way = nextLegs.get(first);
  if (!way || childIn(first, way.region)) return undefined;
  const route: SavedLeg[] = [];
  for (let visit = first, leg; (leg = nextLegs.get(visit)); visit = leg.next) {
    const region = regionsOf(visit.node).indexOf(leg.region);
    if (region < 0) break; // A reload has dropped it.
    route.push({ region, regionMarks: regionMarksOf(visit.node), ...capturePlan(leg.next) });
  }
  return route.length ? { route } : undefined;
}

function captureChange({ machine }: Visit, { next, cause, isOwn }: Deferred): SavedChange {
  const change: SavedChange = { ...capturePlan(next), own: isOwn, ...captureRoute(next) };
  if (!isOwn) change.reenter = !!cause.reenter;
  for (let level = machine; level !== next.machine; level = parentOf(level) as Machine)
    change.up = (change.up ?? 0) + 1;
  return change;
}

function lostWay(source: Place, saved: SavedPlan, level = source.level): Error {
  const problem = `it was on its way to ${quote(level.nameOf(saved.state))}, which is no longer there`;
  return misfitIn(source, problem, 'Give its new name in the option "renamed"');
}

/** Returns what makes the planned visit, with the way on from it. */
function fitPlan(
  saved: SavedChange | SavedLeg,
  route: readonly SavedLeg[] | undefined,
  level: Level,
  source: Place,
): (machine: Machine) => Visit {
  // Version 1 does not say whether another machine's state was declared.
  const isUndeclared = level.terms.hasMarks
    ? saved.undeclared
    : level !== source.level || undefined;
  const place = level.find(saved.state, isUndeclared);
  if (!place) throw lostWay(source, saved, level);
  const data = copyIn(level.graph, place.name, saved.data);
  const addRoute = fitRoute(route ?? NONE, place, source);
  return (machine) => {
    const visit = new Visit(machine, machine.graph.node(place.id), data);
    carries.set(visit, saved.carry);
    addRoute(visit);
    return visit;
  };
}

function fitRoute(
  [leg, ...rest]: readonly SavedLeg[],
  from: Place,
  source: Place,
): (visit: Visit) => void {
  if (!leg) return () => undefined;
  const { terms } = from.level;
  const region = match(REGIONS, regionsOf(from.node), terms, leg.regionMarks)[leg.region];
  if (!region) throw lostWay(source, leg);
  const makeNext = fitPlan(leg, rest, new Level(region.graph, leg, terms, from), source);
  return (visit) =>
    nextLegs.set(visit, { region, next: makeNext(childFor(visit.machine, region)) });
}

function fitChange(saved: SavedChange, source: Place): (visit: Visit) => void {
  const { up = 0, own } = saved;
  let level: Level | undefined = source.level;
  for (let left = up; left > 0 && level; left--) level = level.above?.level;
  if (!level || (up && !own)) throw lostWay(source, saved);
  const makeNext = fitPlan(saved, saved.route, level, source);
  return (visit) => {
    let { machine } = visit;
    if (up) attach(machine.graph, jumpingOut);
    for (let left = up; left > 0; left--) machine = parentOf(machine) as Machine;
    const next = makeNext(machine);
    const reenters = saved.reenter ?? next.node === visit.node;
    const cause: Cause = reenters ? { kind: 'reenter', reenter: true } : GO;
    if (isPaused(visit)) defer(visit, { next, cause, isOwn: own });
    else if (own) commit(visit, next, cause);
  };
}
