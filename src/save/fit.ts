// Fits a snapshot to today's description, whole, before anything is changed.
import { lacksData, regionsOf, type Region } from '../nest/internal.js';
import { quote, type StateId } from '../seam/index.js';
import type { SavedDormant, SavedMachine, SavedVisit, Snapshot } from './format.js';
import { copyIn } from './json.js';
import { OF_MACHINES, OF_VISITS } from './keepers/index.js';
import { REGIONS } from './kinds.js';
import { Level, Misfit, misfitIn, type Place, type Terms } from './level.js';
import { claim, match } from './match.js';
import type { MachinePlan, VisitPlan } from './plan.js';

const NO_DETAILS = {};

export function fitTree(snapshot: Snapshot, terms: Terms): MachinePlan {
  const { graph } = terms.root;
  const level = new Level(graph, snapshot, terms);
  const plan = fitMachine(snapshot, level);
  if (snapshot.origin !== null && level.find(snapshot.origin))
    plan.originData = copyIn(graph, snapshot.origin, snapshot.originData);
  if (plan.status === snapshot.status) return plan;

  // Its state is gone, so it starts as usual, or waits for `start` if it has nowhere to.
  const id = graph.initial?.id ?? plan.origin;
  if (id !== plan.origin) plan.originData = undefined;
  plan.origin = id;
  plan.status = id === undefined ? 'new' : 'running';
  if (id === undefined) return plan;
  const place = { level, id, node: graph.template, name: id };
  plan.visits = [{ ...blankPlan(place, undefined, plan.originData), enters: true }];
  return plan;
}

/** A `dormant` child is fitted as stopped, also if it was running in a visit that does not go on. */
function fitMachine(saved: SavedMachine, level: Level, isDormant = false): MachinePlan {
  const { visit, details } = saved;
  const visits = !visit ? [] : details?.stack ? [...details.stack, visit] : [visit];
  // History comes back to the bottom of a stack.
  const places = placesOf(isDormant ? visits.slice(0, 1) : visits, level, isDormant);
  const isRunning = saved.status === 'running' && !isDormant && places.length > 0;
  const origin = saved.origin === null ? undefined : level.find(saved.origin);
  const plan: MachinePlan = {
    level,
    status: isRunning ? 'running' : saved.status === 'new' ? 'new' : 'stopped',
    origin: origin?.id ?? (level.graph.initial ? undefined : places[0]?.id),
    originData: undefined,
    visits: [],
    dormant: [],
    parts: [],
  };
  if (details) {
    for (const keeper of OF_MACHINES) keeper.fit?.(details, plan);
    for (const dormant of details.dormant ?? []) fitDormant(dormant, plan);
  }
  visits.forEach((each, index) => {
    const place = places[index];
    const fitted = place && isRunning ? tryVisit(each, place, plan) : undefined;
    if (!fitted) fitDormant(each, plan);
    if (place)
      plan.visits.push(fitted ?? (isRunning ? freshPlan(each, place) : endedPlan(each, place)));
  });
  return plan;
}

/** The states of a machine's visits, or none if one is gone and that may be passed over. */
function placesOf(visits: readonly SavedVisit[], level: Level, isDormant: boolean): Place[] {
  const places: Place[] = [];
  const seen = visits.length > 1 ? new Set<StateId>() : undefined;
  for (const { state } of visits) {
    const place = level.find(state);
    if (!place || seen?.has(place.id)) {
      if (isDormant || level.terms.restart) return [];
      const name = level.nameOf(state);
      const problem = place
        ? 'the stack would hold that state twice. Pass'
        : `the machine has no such state. If its set-up names it otherwise now, pass { renamed: { ${quote(name)}: "NewName" } }. Otherwise pass`;
      throw level.misfit(name, `${problem} { restart: true } to start the machine as usual.`);
    }
    seen?.add(place.id);
    places.push(place);
  }
  return places;
}

function blankPlan(place: Place, from: StateId | undefined, data: VisitPlan['data']): VisitPlan {
  return {
    place,
    from,
    data,
    time: 0,
    children: [],
    parts: [],
    enters: false,
    resumes: false,
    hooks: [],
    hasNews: false,
  };
}

function savedPlan({ from, data, time }: SavedVisit, place: Place): VisitPlan {
  const { level, name } = place;
  const plan = blankPlan(
    place,
    from === null ? undefined : level.find(from)?.id,
    copyIn(level.graph, name, data),
  );
  plan.time = time;
  return plan;
}

function freshPlan(saved: SavedVisit, place: Place): VisitPlan {
  return { ...savedPlan(saved, place), time: 0, enters: true, isFresh: true };
}

function endedPlan(saved: SavedVisit, place: Place): VisitPlan {
  const plan = savedPlan(saved, place);
  if (saved.details?.lacksData) plan.parts.push((visit) => lacksData.set(visit, true));
  return plan;
}

/** `undefined` if something in the state does not fit, and it may be entered afresh. */
function tryVisit(saved: SavedVisit, place: Place, machine: MachinePlan): VisitPlan | undefined {
  const plan = savedPlan(saved, place);
  try {
    for (const keeper of OF_VISITS) keeper.fit?.(saved.details ?? NO_DETAILS, plan);
    fitChildren(saved, plan, machine);
    return plan;
  } catch (error) {
    if (error instanceof Misfit && place.level.terms.restart) return undefined;
    throw error;
  }
}

function fitChildren(
  { children, regionMarks }: SavedVisit,
  plan: VisitPlan,
  machine: MachinePlan,
): void {
  const { place } = plan;
  const { terms } = place.level;
  const regions = regionsOf(place.node);
  if (!regions.length && !children.length) return;
  if (!terms.hasMarks && children.length < regions.length) {
    const problem = 'the state has gained a child, and a snapshot of version 1 does not say which';
    throw misfitIn(place, problem, 'Take it out again');
  }
  const owners = claim(REGIONS, regions, plan, regionMarks, children);
  plan.children = regions.map((region, index) => {
    const child = children[owners === regions ? index : owners.indexOf(region)];
    if (!child) return undefined;
    const { fsm } = region;
    if (fsm && child.status === 'running') {
      if (runsElsewhere(region, terms) || terms.placed.includes(fsm))
        throw misfitIn(
          place,
          'its child is one machine that runs elsewhere',
          'Nest a definition instead',
        );
      terms.placed.push(fsm);
    }
    const fitted = fitMachine(child, new Level(region.graph, child, terms, place));
    if (fitted.visits.length || !child.visit) return fitted;
    // Its state is gone, so its parent starts it.
    machine.dormant.push({ region, plan: fitted });
    plan.hasNews = true;
    return undefined;
  });
}

/**
 * The children of a state that is not active, or of a visit that does not go on, keep their history,
 * weights and cooldowns. Those only refer to their region, and go with it.
 */
function fitDormant(saved: SavedDormant, { level, dormant }: MachinePlan): void {
  const place = level.find(saved.state);
  if (!place) return;
  const { terms } = level;
  match(REGIONS, regionsOf(place.node), terms, saved.regionMarks).forEach((region, index) => {
    const child = index === saved.region ? saved.machine : saved.children?.[index];
    if (!region || !child || runsElsewhere(region, terms)) return;
    const inner = new Level(region.graph, child, terms, place);
    dormant.push({ region, plan: fitMachine(child, inner, true) });
  });
}

function runsElsewhere({ fsm }: Region, { root }: Terms): boolean {
  return !!fsm?.running && fsm.root !== root;
}
