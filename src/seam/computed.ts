// Targets that have to be worked out each time. A program without any bundles none of this.
import { fail } from '../core/backlog.js';
import { whyClosed } from '../core/engine.js';
import type { Cause, Obstacle } from '../core/moments.js';
import type { Hook } from '../core/node.js';
import type { Visit } from '../core/visit.js';
import { passes } from './callbacks.js';
import { PROBE, isRoute, type Candidate, type Destination } from './target.js';

/** Says where a target leads now. A probe only asks whether there is a way, and draws nothing. */
export type Picker = (visit: Visit, cause: Cause, isProbe?: boolean) => Destination | undefined;

interface Traits {
  /** Whether it is drawn by chance, and so only once its rule's guard has agreed. */
  readonly isDrawn?: true;
  /** Whether the source's visit may outlive the change. */
  readonly mayStay?: true;
}

export class ComputedTarget {
  constructor(
    readonly candidates: readonly Candidate[],
    readonly pick: Picker,
    readonly traits: Traits = {},
  ) {}

  /** Where it leads from this visit, be that open or not. */
  resolve(visit: Visit, cause: Cause, isProbe?: boolean): Destination | undefined {
    try {
      return this.pick(visit, cause, isProbe);
    } catch (error) {
      fail(visit.machine, error);
      return undefined;
    }
  }

  /** Where it leads now, if that is open and the guard agrees, or else why not. */
  judge(
    visit: Visit,
    cause: Cause,
    guard: Hook | undefined,
    payload: unknown,
    isProbe?: boolean,
  ): Destination | Obstacle {
    const { isDrawn } = this.traits;
    if (isDrawn && !passes(guard, visit, payload)) return 'guard';
    const to = this.resolve(visit, cause, isProbe);
    if (to === undefined) return 'nowhere';
    const obstacle = whyClosedTo(to, visit, cause);
    if (obstacle !== undefined) return obstacle;
    if (!isDrawn && !passes(guard, visit, payload)) return 'guard';
    return whyVetoedTo(to, visit, isProbe ? PROBE : cause) ?? to;
  }
}

export function whyClosedTo(to: Destination, visit: Visit, cause: Cause): Obstacle | undefined {
  return isRoute(to) ? to.whyClosed(cause) : whyClosed(visit.machine, visit.node, to, cause);
}

export function whyVetoedTo(to: Destination, visit: Visit, cause: Cause): Obstacle | undefined {
  const { machine, node } = visit;
  return isRoute(to)
    ? to.whyVetoed(cause)
    : machine.graph.moments.vetoes?.(machine, node, to, cause);
}
