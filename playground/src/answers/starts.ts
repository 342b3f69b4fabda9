// Where a sub-machine begins when its state is entered.
import type { Box } from '../figure/model';
import { lineTo, spotNamed, type Place } from './places';
import type { Facts } from './verdicts';

export function hasHistory({ description, parent }: Place): boolean {
  const above = parent ? lineTo(parent) : [];
  return !!description?.history || above.some(({ place }) => place.description?.deepHistory);
}

/** Every state that it could ever begin in, without a jump. */
export function possibleStarts(place: Place): Box[] {
  const { entries, initial, states = [] } = place.description ?? {};
  const isFree = !entries || hasHistory(place);
  return states
    .filter(({ state }) => isFree || state === initial || entries.some(({ to }) => to === state))
    .flatMap(({ name }) => spotNamed(place, name)?.box ?? []);
}

/** If it were entered now. `undefined` where that hangs on something that cannot be read. */
export function startOf(place: Place, facts: Facts): { box: Box; why: string } | undefined {
  const { description, saved } = place;
  if (hasHistory(place)) {
    // Deep history holds only if the machines above come back too.
    if (!facts.places[0]?.saved || (!description?.history && saved)) return undefined;
    const last = saved?.visit && spotNamed(place, saved.visit.state);
    if (last && !last.box.final) return { box: last.box, why: 'where it was last' };
  }
  const entries = facts.ways
    .filter((way) => way.place === place && way.link.change.cause === 'start')
    .map((way) => ({ to: way.to, reading: facts.read(way) }));
  if (entries.length !== description?.entries?.length) return undefined;
  if (entries.some(({ reading }) => !reading)) return undefined;
  const { to, reading } = entries.find((it) => it.reading?.isMet) ?? {};
  if (to && reading) return { box: to.box, why: `as ${reading.deciding.join(', and ')}` };
  const box = place.figure.boxes.find(({ initial }) => initial);
  return box && { box, why: entries.length ? 'as no entry rule holds' : 'its initial state' };
}
