// Which states of a tree can be reached and left, by the edges of their own machines and by jumps.
import type { StateId } from '../../seam/index.js';
import type { Description, StateDescription } from '../description.js';
import type { NestedWaypoint, Waypoint } from '../waypoints.js';
import { statesLeftBy, type Crossing } from './jumps.js';
import { Routes } from './routes.js';

export class Survey {
  private readonly routes = new Map<Description, Routes>();
  /** `undefined` for a machine that may start anywhere. */
  private readonly reached = new Map<Description, Set<StateId | null> | undefined>();
  private readonly leftByJump = new Set<StateDescription>();

  constructor(private readonly top: Description) {
    this.visit(top, undefined);
    const crossings = Array.from(this.routes.values()).flatMap((routes) => routes.openCrossings());
    for (const state of crossings.flatMap(statesLeftBy)) this.leftByJump.add(state);
    this.follow(new Set(crossings));
  }

  routesOf(machine: Description): Routes {
    return this.routes.get(machine) as Routes;
  }

  /** It takes for granted that the states around it are reached. */
  isReached({ machine, state }: Waypoint): boolean {
    return this.reached.get(machine)?.has(state.state) ?? true;
  }

  canLeave({ machine, state }: Waypoint): boolean {
    return this.leftByJump.has(state) || this.routesOf(machine).canLeave(state.state);
  }

  private visit(machine: Description, outer: NestedWaypoint | undefined): void {
    const routes = new Routes(this.top, machine, outer);
    this.routes.set(machine, routes);
    this.reached.set(machine, routes.reached());
    for (const state of machine.states)
      for (const child of state.children) this.visit(child, { machine, state, outer });
  }

  /** What one jump reaches may be the source of another, so this goes on until none is added. */
  private follow(waiting: Set<Crossing>): void {
    const ready = Array.from(waiting).filter(({ needs }) =>
      needs.every((waypoint) => this.isReached(waypoint)),
    );
    for (const crossing of ready) {
      waiting.delete(crossing);
      for (const { machine, state } of crossing.waypoints) {
        const reached = this.reached.get(machine);
        if (reached && !reached.has(state.state))
          this.routesOf(machine).spread(reached.add(state.state));
      }
    }
    if (ready.length) this.follow(waiting);
  }
}
