// A change that is still to be made, which for a jump has a way up and a way down.
import {
  childIn,
  jumpingOut,
  nextLegs,
  parentOf,
  regionsOf,
  type Region,
} from '../../nest/internal.js';
import { Visit, attach, type Machine, type Node } from '../../seam/index.js';
import type { Deferred } from '../../stack/internal.js';
import { carries } from '../../targets/internal.js';
import {
  Fault,
  amount,
  data,
  flag,
  is,
  list,
  membersOf,
  object,
  or,
  readNames,
  state,
  type Check,
  type Scope,
} from '../checks.js';
import type { SavedChange, SavedLeg, SavedPlan } from '../format.js';
import { copyIn, dataOut } from '../json.js';
import type { Writer } from '../keeper.js';
import { namesOut } from '../names.js';
import { childAt } from './nest.js';

function capturePlan(visit: Visit): SavedPlan {
  const { machine, node, data } = visit;
  const plan: SavedPlan = { state: node.id };
  if (data !== undefined) plan.data = dataOut(machine.graph, node, data);
  if (carries.get(visit)) plan.carry = carries.get(visit);
  return plan;
}

/** The way on from a visit, until the child that it leads into has started. */
export function captureRoute(
  first: Visit,
  { hasNames }: Writer,
): { route: SavedLeg[] } | undefined {
  const way = nextLegs.get(first);
  if (!way || childIn(first, way.region)) return undefined;
  const route: SavedLeg[] = [];
  for (let visit = first, leg; (leg = nextLegs.get(visit)); visit = leg.next) {
    const region = regionsOf(visit.node).indexOf(leg.region);
    if (region < 0) break; // A reload has dropped it.
    route.push({
      region,
      ...capturePlan(leg.next),
      ...(hasNames && { names: namesOut(leg.region.graph) }),
    });
  }
  return route.length ? { route } : undefined;
}

export function captureChange(
  { machine }: Visit,
  { next, isOwn }: Deferred,
  writer: Writer,
): SavedChange {
  const change: SavedChange = { ...capturePlan(next), own: isOwn, ...captureRoute(next, writer) };
  for (let level = machine; level !== next.machine; level = parentOf(level) as Machine)
    change.up = (change.up ?? 0) + 1;
  return change;
}

/** Checks a state that a jump names, which needs no declaring, and moves the scope on to it. */
function enterState(id: unknown, scope: Scope, plan: Record<string, unknown>): void {
  const isJump = 'region' in plan || 'up' in plan;
  scope.node = state(id, isJump ? { ...scope, undeclared: [id] } : scope, plan, 'state');
}

const PLAN = { state: enterState, data, carry: or(undefined, amount) };
const leg = object({ region: amount, names: readNames, ...PLAN });

export const checkRoute: Check = (route, scope, owner, key) => {
  let level = scope;
  list((value) => {
    const region = regionsOf(level.node as Node)[membersOf(value).region as number];
    if (!region) throw new Fault('leads into a child that this machine does not have');
    level = { ...level, graph: region.graph, parent: level };
    leg(value, level);
  })(route, scope, owner, key);
};

const levels = is('a whole number of 1 or more', (up) => Number.isInteger(up) && Number(up) > 0);

const change = object({
  up: or(undefined, levels),
  ...PLAN,
  own: flag,
  route: or(undefined, checkRoute),
});

export const checkChange: Check = (value, scope) => {
  const { up, own } = membersOf(value);
  let level: Scope | undefined = scope;
  for (let left = Number.isInteger(up) ? Number(up) : 0; left > 0 && level; left--)
    level = level.parent;
  if (!level) throw new Fault('leads out of the tree');
  if (up && own === false) throw new Fault("leads out of its machine, but is not the visit's own");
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
    const next = rebuildPlan(childAt(visit.machine, visit.node, saved.region), saved);
    visit = nextLegs.set(visit, { region, next }).next;
  }
}

export function rebuildChange({ machine }: Visit, saved: SavedChange): Visit {
  let level = machine;
  for (let up = saved.up ?? 0; up > 0; up--) level = parentOf(level) as Machine;
  if (saved.up) attach(machine.graph, jumpingOut);
  const next = rebuildPlan(level, saved);
  rebuildRoute(next, saved.route);
  return next;
}
