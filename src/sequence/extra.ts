// How sequences attach to the engine.
import { Order, Phase, carries, type Extra, type Visit } from '../seam/index.js';
import { Place, firstPlaces, placesOf, setPlaces } from './place.js';
import { run } from './run.js';
import { scripts, scriptsOf } from './steps.js';

export const sequencing: Extra = {
  order: Order.Sequence,
  entered(visit) {
    // A restored visit has its places already, and waits for the next tick.
    for (const place of addMissingPlaces(visit, 0)) run(place, visit, false);
  },
  afterUpdate(visit) {
    const declared = scripts.get(visit.node);
    if (declared === undefined || visit.phase !== Phase.Live) return;
    let count = 0;
    for (let place = firstPlaces.get(visit); place !== undefined; place = place.next, count++)
      if (visit.time >= place.wakeAt) run(place, visit, true);
    if (count < declared.length || firstPlaces.get(visit)?.script !== declared[0]) beginLate(visit);
  },
  clearing(graph) {
    for (const node of graph.nodes.values())
      for (const script of scriptsOf(node)) script.isDropped = true;
  },
};

/** For a sequence that the visit was not entered with. It begins with this tick. */
function beginLate(visit: Visit): void {
  const since = Math.max(visit.time - visit.dt, 0);
  for (const place of addMissingPlaces(visit, since && since + (carries.get(visit) ?? 0))) {
    run(place, visit, false);
    run(place, visit, true);
  }
}

function addMissingPlaces(visit: Visit, since: number): Place[] {
  const declared = scriptsOf(visit.node);
  if (!declared.length) return [];
  const known = placesOf(visit).filter(({ script }) => !script.isDropped);
  const added = declared.slice(known.length).map((script) => new Place(script, since));
  setPlaces(visit, [...known, ...added]);
  return added;
}
