// Where a target leads at one moment: to a state of the same machine, or along a route to another's.
import {
  Visit,
  change,
  commit,
  passes,
  whyClosed,
  type Cause,
  type Hook,
  type Node,
  type Obstacle,
} from '../seam/index.js';
import { carries } from './time.js';

/** The way from a visit to a state anywhere in its tree. */
export interface Route {
  readonly target: Node;
  whyClosed(cause: Cause): Obstacle | undefined;
  whyVetoed(cause: Cause): Obstacle | undefined;
  take(cause: Cause, data: unknown, carry: number | undefined, isAtOnce: boolean): boolean;
}

export type Destination = Node | Route;

const PROBE: Cause = { kind: 'probe' };

export function isRoute(destination: Destination): destination is Route {
  return 'take' in destination;
}

/**
 * What keeps a visit from going somewhere: first the edge test, then the guard, then the vetoes.
 * A probe asks without meaning to go.
 */
export function whyRefusedTo(
  to: Destination,
  visit: Visit,
  cause: Cause,
  guard?: Hook,
  payload?: unknown,
  isProbe?: boolean,
): Obstacle | undefined {
  const { machine, node } = visit;
  const obstacle = isRoute(to) ? to.whyClosed(cause) : whyClosed(machine, node, to, cause);
  if (obstacle !== undefined) return obstacle;
  if (!passes(guard, visit, payload)) return 'guard';
  const purpose = isProbe ? PROBE : cause;
  return isRoute(to) ? to.whyVetoed(purpose) : whyVetoed(machine, node, to, purpose);
}

/** The extras' last word on a change whose edge is open. */
export const whyVetoed: typeof whyClosed = (machine, from, to, cause) =>
  machine.graph.moments.vetoes?.(machine, from, to, cause);

/** Goes to an open destination: at once, or else as the visit's own `go` does. */
export function travel(
  to: Destination,
  visit: Visit,
  cause: Cause,
  data: unknown,
  carry: number | undefined,
  isAtOnce: boolean,
): void {
  if (isRoute(to)) {
    to.take(cause, data, carry, isAtOnce);
    return;
  }
  const next = new Visit(visit.machine, to, data);
  if (carry !== undefined) carries.set(next, carry);
  if (isAtOnce) change(visit, next, cause);
  else commit(visit, next, cause);
}
