import { isDropped, rememberSection } from '../chart/internal.js';
import { Visit, setOrigin, stopped, type Machine } from '../seam/index.js';
import { freeze } from '../stack/internal.js';
import type { Json, SavedMachine, SavedVisit, VisitDetails } from './format.js';
import { copyIn } from './json.js';
import type { Reader, Standing } from './keeper.js';
import { OF_MACHINES, OF_VISITS } from './keepers/index.js';
import { rebuildChildren } from './keepers/nest.js';

/** Is told of each live visit before those inside it are rebuilt, and of a paused one also after. */
export interface RebuildObserver {
  arrived(visit: Visit, details: VisitDetails | null): void;
  paused(visit: Visit): void;
}

/** Puts what was saved into machines that have forgotten all else. It runs nothing of the user's. */
export class Rebuild implements Reader {
  constructor(private readonly observer: RebuildObserver) {}

  machine(machine: Machine, saved: SavedMachine, isPaused: boolean, originData?: Json): void {
    const { status, origin, visit, details } = saved;
    if (details) for (const keeper of OF_MACHINES) keeper.rebuild(machine, details, this);
    if (origin !== null) setOrigin(machine, origin, copyIn(originData));
    if (visit && status === 'running')
      machine.visit = this.visit(machine, visit, isPaused ? 'inside-paused' : 'active');
    if (status === 'stopped')
      stopped.set(machine, { last: visit ? this.visit(machine, visit, 'ended') : undefined });
  }

  visit(machine: Machine, saved: SavedVisit, standing: Standing): Visit {
    const { graph } = machine;
    const { from, details } = saved;
    const visit = new Visit(machine, graph.node(saved.state), copyIn(saved.data));
    const isOnStack = standing === 'on-stack' || details?.owed.includes('resume');
    visit.elapsed = saved.time;
    if (from !== null) visit.from = graph.node(from).id; // So that the next snapshot knows it too.
    if (standing === 'ended') visit.end();
    else this.observer.arrived(visit, details);
    // A visit to a state that has since left its chart is to be sent on, like any other.
    if (!isDropped(visit.node)) rememberSection(visit);
    if (isOnStack || standing === 'inside-paused') freeze(visit);
    rebuildChildren(visit, saved.children, this);
    if (details) for (const keeper of OF_VISITS) keeper.rebuild(visit, details, this);
    if (isOnStack) this.observer.paused(visit);
    return visit;
  }
}
