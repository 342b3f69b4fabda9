import { isDropped, rememberSection, sections } from '../chart/internal.js';
import { Phase, Visit, setOrigin, stopped, type Machine } from '../seam/index.js';
import { freeze } from '../stack/internal.js';
import type { Json, SavedMachine, SavedVisit, VisitDetails } from './format.js';
import { copyIn } from './json.js';
import type { Reader } from './keeper.js';
import { KEEPERS } from './keepers/index.js';
import { rebuildChildren } from './keepers/nest.js';

/** Puts what was saved into machines that have forgotten all else. It runs nothing of the user's. */
export class Rebuild implements Reader {
  /** `onArrival` is told of each live visit, parents before their children. */
  constructor(private readonly onArrival: (visit: Visit, details: VisitDetails | null) => void) {}

  machine(machine: Machine, saved: SavedMachine, isPaused: boolean, originData?: Json): void {
    const { status, origin, visit, details } = saved;
    if (details) for (const keeper of KEEPERS) keeper.machine?.rebuild(machine, details, this);
    if (origin !== null) setOrigin(machine, origin, copyIn(originData));
    if (visit && status === 'running') machine.visit = this.visit(machine, visit, isPaused);
    if (status === 'stopped')
      stopped.set(machine, {
        last: visit ? this.visit(machine, visit, false, Phase.Ended) : undefined,
      });
  }

  visit(machine: Machine, saved: SavedVisit, isPaused: boolean, phase: Phase = Phase.Live): Visit {
    const { graph } = machine;
    const { from, details } = saved;
    const visit = new Visit(machine, graph.node(saved.state), copyIn(saved.data));
    visit.phase = phase;
    visit.time = saved.time;
    if (from !== null) visit.from = graph.node(from).id; // So that the next snapshot knows it too.
    if (phase === Phase.Live) this.onArrival(visit, details);
    // A visit to a state that has since left its chart is to be sent on, like any other.
    if (sections.get(visit.node) && !isDropped(visit.node)) rememberSection(visit);
    if (isPaused || details?.owed.includes('resume')) freeze(visit);
    rebuildChildren(visit, saved.children, this);
    if (details) for (const keeper of KEEPERS) keeper.visit?.rebuild(visit, details, this);
    return visit;
  }
}
