import { arrive, depart } from './change.js';
import { call, refusePromise, runHooks } from './hooks.js';
import type { Machine } from './machine.js';
import type { Hook, Node } from './node.js';
import { Phase } from './phases.js';
import type { Visit } from './visit.js';

/** What a graph's machines do. The first extra that needs more swaps in the engine of `seam/`. */
export interface Engine {
  /** The edge test. */
  isOpen(from: Node | undefined, to: Node, machine: Machine): boolean;
  /** Whether an async hook of this visit is still running. */
  isBusy(visit: Visit | undefined): unknown;
  /** Goes from a visit to the next one, or to a stop. Only for use inside a step. */
  change(visit: Visit, next?: Visit, cause?: object): void;
  enter(visit: Visit): void;
  tick(visit: Visit, dt: number): void;
  /** Hears of a `go` that was turned down: a visit's own, or else the machine's. */
  refused?(machine: Machine, to: Node, visit?: Visit): void;
  /** Drops what extras have bound. */
  clear?(): void;
}

export const plainEngine: Engine = {
  isOpen(from, to) {
    const row = from?.row;
    // A state needs no edge to itself, but one with an empty row is never left.
    return (
      to.enabled && (row === undefined || (from === to ? row.length > 0 : row.includes(to.id)))
    );
  },

  isBusy(visit) {
    return visit?.phase !== Phase.Ended && visit?.entering;
  },

  change(visit, next) {
    // A stop that cuts an async exit short finds the visit ended.
    if (visit.phase !== Phase.Ended) {
      visit.end();
      depart(visit, next);
    }
    arrive(visit.machine, next);
  },

  enter(visit) {
    runHooks(visit.node.enter, visit);
  },

  tick(visit, dt) {
    if (visit.phase === Phase.Ended) return;
    visit.machine.root.dt = dt;
    visit.time += dt;
    const hooks = visit.node.update;
    for (let index = 0; index < hooks.length && visit.phase === Phase.Live; index++) {
      call(hooks[index] as Hook, visit, refusePromise);
    }
  },
};
