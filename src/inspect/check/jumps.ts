// What a jump amounts to for the machines that it touches.
import type { StateId } from '../../seam/index.js';
import type { Description, Edge } from '../description.js';
import { stopsOf, type Stop } from '../stops.js';

/** A jump from one state. */
export interface Course {
  /** The states that it enters, outermost first. */
  readonly stops: readonly [Stop, ...Stop[]];
  /** The state that the first of them replaces. Below or beside the source, that may be any. */
  readonly from: Stop | undefined;
  /** The states that must be active, from the outermost one that is concerned down to the source. */
  readonly needs: readonly Stop[];
}

/** `line` is the source, after the states around it. `undefined` if the target is outside. */
export function courseOf(top: Description, line: readonly Stop[], edge: Edge): Course | undefined {
  const stops = stopsOf(top, edge);
  if (!stops) return undefined;
  const parting = stops.findIndex(({ state }, depth) => state !== line[depth]?.state);
  const depth = parting < 0 ? stops.length - 1 : parting;
  const from = line[depth]?.machine === stops[depth]?.machine ? line[depth] : undefined;
  return {
    stops: stops.slice(depth) as [Stop, ...Stop[]],
    from,
    needs: line.slice(Math.min(depth, line.length - 1)),
  };
}

/** Why a jump can never be made, or `undefined` if it can. */
export function obstacleOn({ stops, from }: Course, { reenter }: Edge): string | undefined {
  const [first, second] = stops;
  if (stops.at(-1)?.state.enabled === false) return 'its target is disabled';
  if (stops.some(({ state }) => !state.enabled)) return 'a state around its target is disabled';
  if (from?.state === first.state)
    return reenter ? undefined : 'it leads to a state that it is inside';
  const sources = from ? [from.state] : first.machine.states;
  // Where the first stop may be active already, the jump can do without an edge to it.
  const isOpen = (!from && second) || sources.some(({ state }) => allows(first, state));
  return isOpen ? undefined : 'allow() has no such edge';
}

/** The states that a jump is a way out of, beside those inside them. */
export function statesLeftBy({ stops, from, needs }: Course): Stop['state'][] {
  if (from)
    return (from.state === stops[0].state ? needs.slice(1) : needs).map(({ state }) => state);
  return stops.flatMap((stop) =>
    stop.machine.states.filter((other) => other !== stop.state && allows(stop, other.state)),
  );
}

/** Whether a precondition may stand in a jump's way. */
export function isChecked({ stops, from }: Course): boolean {
  return stops.some(({ state: { checkedFrom } }, index) =>
    from && !index ? checkedFrom.includes(from.state.state) : checkedFrom.length,
  );
}

function allows({ machine, state }: Stop, source: StateId): boolean {
  return (
    !machine.restricted ||
    machine.edges.some(
      ({ cause, from, to }) => cause === 'allow' && from === source && to === state.state,
    )
  );
}
