// Puts a plan into machines that have forgotten all else. It runs nothing of the user's.
import { isDropped, rememberSection } from '../chart/internal.js';
import { addFamily, adopt, childFor } from '../nest/internal.js';
import { Visit, setOrigin, stopped, type Machine } from '../seam/index.js';
import { freeze, isPaused, putOnStack } from '../stack/internal.js';
import type { MachinePlan, VisitPlan } from './plan.js';

/** Is told of each live visit before those inside it are rebuilt, and of a paused one also after. */
export interface Observer {
  arrived(visit: Visit, plan: VisitPlan): void;
  paused(visit: Visit, plan: VisitPlan, isOnStack: boolean): void;
}

export function rebuild(
  machine: Machine,
  plan: MachinePlan,
  observer: Observer,
  isInPause = false,
): void {
  const { status, origin, originData, visits } = plan;
  const top = visits.at(-1);
  for (const part of plan.parts) part(machine);
  for (const { region, plan: inner } of plan.dormant)
    rebuild(childFor(machine, region), inner, observer);
  if (origin !== undefined) setOrigin(machine, origin, originData);
  if (status === 'stopped') stopped.set(machine, { last: top && endedVisit(machine, top) });
  if (status !== 'running') return;

  for (const each of visits) {
    const visit = makeVisit(machine, each);
    const isOnStack = each !== top || each.resumes;
    observer.arrived(visit, each);
    // A visit to a state that has since left its chart is to be sent on, like any other.
    if (!isDropped(visit.node)) rememberSection(visit);
    if (isOnStack || isInPause) freeze(visit);
    if (each.children.length) rebuildChildren(visit, each, observer);
    for (const part of each.parts) part(visit);
    if (isOnStack || isInPause) observer.paused(visit, each, isOnStack);
    if (each === top) machine.visit = visit;
    else putOnStack(visit);
  }
}

function makeVisit(machine: Machine, { place, data, time, from }: VisitPlan): Visit {
  const { graph } = machine;
  const visit = new Visit(machine, graph.node(place.id), data);
  visit.elapsed = time;
  if (from !== undefined) visit.from = graph.node(from).id; // So that the next snapshot knows it too.
  return visit;
}

function endedVisit(machine: Machine, plan: VisitPlan): Visit {
  const visit = makeVisit(machine, plan);
  visit.end();
  for (const part of plan.parts) part(visit);
  return visit;
}

function rebuildChildren(visit: Visit, { children }: VisitPlan, observer: Observer): void {
  const family = addFamily(visit);
  family.regions.forEach((region, index) => {
    const child = children[index];
    if (child) rebuild(adopt(family, index), child, observer, isPaused(visit));
    else (family.waiting ??= new Set()).add(region);
  });
}
