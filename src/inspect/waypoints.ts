// The states on the way to a jump's target, in a description.
import type { Description, Edge, StateDescription } from './description.js';

/** A state, and the machine that has it. */
export interface Waypoint {
  readonly machine: Description;
  readonly state: StateDescription;
}

/** A waypoint, linked to the one that it is nested in, so that no level copies those above it. */
export interface NestedWaypoint extends Waypoint {
  readonly outer: NestedWaypoint | undefined;
}

/** From the top down to this waypoint. */
export function lineTo(last: NestedWaypoint): Waypoint[] {
  const line: Waypoint[] = [];
  for (let at: NestedWaypoint | undefined = last; at; at = at.outer) line.push(at);
  return line.reverse();
}

/** From the top down to the target. `undefined` unless the edge is a jump within the description. */
export function waypointsOf(top: Description, { to, jump }: Edge): Waypoint[] | undefined {
  if (!jump?.within) return undefined;
  const waypoints: Waypoint[] = [];
  let machine: Description | undefined = top;
  for (const { state: id, region } of [...jump.within, { state: to, region: 0 }]) {
    const state: StateDescription | undefined = machine?.states.find((one) => one.state === id);
    if (!machine || !state) return undefined; // A reload has taken it away.
    waypoints.push({ machine, state });
    machine = state.children[region];
  }
  return waypoints;
}

/** A jump's target as a chart would write it, or by its name alone if it is outside. */
export function targetInWords(top: Description, edge: Edge): string {
  const names = waypointsOf(top, edge)?.map(({ state }) => state.name);
  if (!names) return edge.jump?.name ?? '';
  return (names.length > 1 ? '' : '/') + names.join('/');
}
