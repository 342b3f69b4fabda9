// A change that is still to be made, which for a jump has a way up and a way down.
import { childFor, onward, parentOf, regionsOf, type Region } from '../../nest/internal.js';
import { Visit, carries, type Machine, type Node } from '../../seam/index.js';
import type { Deferred } from '../../stack/internal.js';
import {
  Fault,
  amount,
  data,
  flag,
  list,
  membersOf,
  object,
  or,
  state,
  type Check,
  type Scope,
} from '../checks.js';
import type { SavedChange, SavedLeg, SavedPlan } from '../format.js';
import { copyIn, dataOut } from '../json.js';

function capturePlan(visit: Visit): SavedPlan {
  const { machine, node, data } = visit;
  const plan: SavedPlan = { state: node.id };
  if (data !== undefined) plan.data = dataOut(machine.graph, node, data);
  if (carries.get(visit)) plan.carry = carries.get(visit);
  return plan;
}

export function captureRoute(first: Visit): { route?: SavedLeg[] } {
  const route: SavedLeg[] = [];
  for (let visit = first, leg; (leg = onward.get(visit)); visit = leg.next) {
    const region = regionsOf(visit.node).indexOf(leg.region);
    if (region < 0) break; // A reload has dropped it.
    route.push({ region, ...capturePlan(leg.next) });
  }
  return route.length ? { route } : {};
}

export function captureChange({ machine }: Visit, { next, isOwn }: Deferred): SavedChange {
  const change: SavedChange = { ...capturePlan(next), own: isOwn, ...captureRoute(next) };
  for (let level = machine; level !== next.machine; level = parentOf(level) as Machine)
    change.up = (change.up ?? 0) + 1;
  return change;
}

/** Checks a state that a jump names, which needs no declaring, and moves the scope on to it. */
function enterState(id: unknown, scope: Scope, plan: Record<string, unknown>): void {
  const isJump = 'region' in plan || 'up' in plan;
  scope.node = state(id, isJump ? { ...scope, undeclared: [id] } : scope);
}

const PLAN = { state: enterState, data, carry: or(undefined, amount) };
const leg = object({ region: amount, ...PLAN });

export const checkRoute: Check = (route, scope, owner, key) => {
  let level = scope;
  list((value) => {
    const region = regionsOf(level.node as Node)[membersOf(value).region as number];
    if (!region) throw new Fault('leads into a child that this machine does not have');
    level = { ...level, graph: region.graph };
    leg(value, level);
  })(route, scope, owner, key);
};

const change = object({
  ...PLAN,
  own: flag,
  up: or(undefined, amount),
  route: or(undefined, checkRoute),
});

export const checkChange: Check = (value, scope) => {
  let level: Scope | undefined = scope;
  for (let up = membersOf(value).up as number; level && up > 0; up--) level = level.parent;
  if (!level) throw new Fault('leads out of the tree');
  change(value, { ...level });
};

function rebuildPlan(machine: Machine, { state, data, carry }: SavedPlan): Visit {
  const visit = new Visit(machine, machine.graph.node(state), copyIn(data));
  carries.set(visit, carry);
  return visit;
}

export function rebuildRoute(first: Visit, route: readonly SavedLeg[] = []): void {
  let visit = first;
  for (const saved of route) {
    const region = regionsOf(visit.node)[saved.region] as Region;
    const next = rebuildPlan(childFor(visit.machine, region), saved);
    visit = onward.set(visit, { region, next }).next;
  }
}

export function rebuildChange({ machine }: Visit, saved: SavedChange): Visit {
  let level = machine;
  for (let up = saved.up ?? 0; up > 0; up--) level = parentOf(level) as Machine;
  const next = rebuildPlan(level, saved);
  rebuildRoute(next, saved.route);
  return next;
}
