import { Slot, carries, type Visit } from '../seam/index.js';
import type { Script } from './steps.js';

/** Where one sequence is in one visit. All that a snapshot needs of it is here. */
export class Place {
  /** Nothing happens before the visit has lasted this long. It spares a waiting sequence its tick. */
  wakeAt = 0;
  /** The visit's next sequence. A list, as an array would cost a crowd two more cache misses. */
  next: Place | undefined = undefined;
  step = 0;
  /** How long the step takes, once a `wait` or an `over` has been reached. */
  duration: number | undefined = undefined;
  /** Whether the step has been left to wait for another tick. */
  isWaiting = false;
  /** What each `repeat` around the step has left, outermost first. */
  rounds: number[] = [];

  constructor(
    readonly script: Script,
    /** When the step began, counted as a delay of `after` is. */
    public since: number,
  ) {}
}

/** Goes to another step, which has not had to wait. */
export function moveBy(place: Place, distance: number): true {
  place.step += distance;
  place.duration = undefined;
  place.isWaiting = false;
  place.wakeAt = 0;
  return true;
}

export function finish(place: Place): void {
  moveBy(place, place.script.steps.length - place.step);
  place.rounds = [];
}

/** Lets the next step begin now, however early it was due. */
export function dropSpareTime(place: Place, visit: Visit): void {
  place.since = visit.time + (carries.get(visit) ?? 0);
}

export const firstPlaces = /* @__PURE__ */ new Slot<Visit, Place>();

/** A visit's places, in the order of its state's sequences. Those yet to begin have none. */
export function placesOf(visit: Visit): Place[] {
  const places: Place[] = [];
  for (let place = firstPlaces.get(visit); place; place = place.next)
    if (!place.script.isDropped) places.push(place);
  return places;
}

export function setPlaces(visit: Visit, places: readonly Place[]): void {
  places.forEach((place, index) => (place.next = places[index + 1]));
  firstPlaces.set(visit, places[0]);
}
