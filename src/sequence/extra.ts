// How sequences attach to the engine.
import { Order, Phase, carries, type Extra, type Visit } from '../seam/index.js';
import { isPaused } from '../stack/internal.js';
import { Place, firstPlaces, placesOf, setPlaces } from './place.js';
import { run } from './run.js';
import { scripts, scriptsOf, type Script } from './steps.js';

export const sequencing: Extra = {
  order: Order.Sequence,
  afterEnter(visit) {
    if (scripts.get(visit.node) === undefined || isPaused(visit)) return;
    // A restored visit has its places already, and those wait for the next tick.
    for (const place of addPlaces(visit, visit.time)) run(place, visit);
  },
  afterUpdate(visit) {
    const declared = scripts.get(visit.node);
    if (declared === undefined || visit.phase !== Phase.Live) return;
    // A sequence that the visit was not entered with begins with this tick.
    if (!hasPlacesFor(visit, declared)) addPlaces(visit, visit.time - visit.dt);
    for (let place = firstPlaces.get(visit); place !== undefined; place = place.next)
      if (visit.time >= place.wakeAt) run(place, visit);
  },
  clearing(graph) {
    for (const node of graph.nodes.values())
      for (const script of scriptsOf(node)) script.isDropped = true;
  },
};

function hasPlacesFor(visit: Visit, declared: readonly Script[]): boolean {
  let place = firstPlaces.get(visit);
  for (let index = 0; index < declared.length; index++) {
    if (place === undefined || place.script !== declared[index]) return false;
    place = place.next;
  }
  return true;
}

/** Begins, at this time of the visit, the sequences that have no place yet. Returns their places. */
function addPlaces(visit: Visit, time: number): Place[] {
  // Only what begins with the visit gets the head start of its carry.
  const since = time > 0 ? time + (carries.get(visit) ?? 0) : 0;
  const known = placesOf(visit);
  const added = scriptsOf(visit.node)
    .slice(known.length)
    .map((script) => new Place(script, since));
  setPlaces(visit, [...known, ...added]);
  return added;
}
