// What a jump amounts to for the machines that it touches.
import type { StateId } from '../../seam/index.js';
import type { Description, Edge } from '../description.js';
import { waypointsOf, type Waypoint } from '../waypoints.js';

/** A jump from one state. */
export interface Crossing {
  /** The states that it enters, outermost first. */
  readonly waypoints: readonly [Waypoint, ...Waypoint[]];
  /** The state that the first of them replaces. Below or beside the source, that may be any. */
  readonly from: Waypoint | undefined;
  /** The states that must be active, from the outermost one that is concerned down to the source. */
  readonly needs: readonly Waypoint[];
}

/** `line` is the source, after the states around it. `undefined` if the target is outside. */
export function crossingOf(
  top: Description,
  line: readonly Waypoint[],
  edge: Edge,
): Crossing | undefined {
  const waypoints = waypointsOf(top, edge);
  if (!waypoints) return undefined;
  const parting = waypoints.findIndex(({ state }, depth) => state !== line[depth]?.state);
  const depth = parting < 0 ? waypoints.length - 1 : parting;
  const from = line[depth]?.machine === waypoints[depth]?.machine ? line[depth] : undefined;
  return {
    waypoints: waypoints.slice(depth) as [Waypoint, ...Waypoint[]],
    from,
    needs: line.slice(Math.min(depth, line.length - 1)),
  };
}

/** Why a jump can never be made, or `undefined` if it can. */
export function obstacleOn({ waypoints, from }: Crossing, { reenter }: Edge): string | undefined {
  const [first, second] = waypoints;
  if (waypoints.at(-1)?.state.enabled === false) return 'its target is disabled';
  if (waypoints.some(({ state }) => !state.enabled)) return 'a state around its target is disabled';
  if (from?.state === first.state)
    return reenter ? undefined : 'it leads to a state that it is inside';
  const sources = from ? [from.state] : first.machine.states;
  // Where the first waypoint may be active already, the jump can do without an edge to it.
  const isOpen = (!from && second) || sources.some(({ state }) => allows(first, state));
  return isOpen ? undefined : 'allow() has no such edge';
}

/** The states that a jump is a way out of, beside those inside them. */
export function statesLeftBy({ waypoints, from, needs }: Crossing): Waypoint['state'][] {
  if (from)
    return (from.state === waypoints[0].state ? needs.slice(1) : needs).map(({ state }) => state);
  return waypoints.flatMap((waypoint) =>
    waypoint.machine.states.filter(
      (other) => other !== waypoint.state && allows(waypoint, other.state),
    ),
  );
}

/** Whether a precondition may stand in a jump's way. */
export function isChecked({ waypoints, from }: Crossing): boolean {
  return waypoints.some(({ state: { checkedFrom } }, index) =>
    from && !index ? checkedFrom.includes(from.state.state) : checkedFrom.length,
  );
}

function allows({ machine, state }: Waypoint, source: StateId): boolean {
  return (
    !machine.restricted ||
    machine.edges.some(
      ({ cause, from, to }) => cause === 'allow' && from === source && to === state.state,
    )
  );
}
