// The machines of a tree, each with what is drawn of it and where it stands now.
import type { Description, StateDescription } from 'enum-fsm/inspect';
import type { Snapshot } from 'enum-fsm/save';
import { findNamed } from '../chart/names';
import { ancestorsOf, type Path } from '../chart/path';
import { boxNamed } from '../figure/links';
import type { Box, Figure } from '../figure/model';

export type Saved = Pick<Snapshot, 'origin' | 'visit' | 'details'>;

/** One machine of the tree. */
export interface Place {
  figure: Figure;
  description: Description | undefined;
  /** The state that it is nested in. */
  parent: Spot | undefined;
  /** `undefined` unless it is running. */
  current: Box | undefined;
  /** Its times, scores and history. A connected game does not send them. */
  saved: Saved | undefined;
}

/** A state, and the machine that has it. */
export interface Spot {
  place: Place;
  box: Box;
}

/** The sub-machine at a path. */
export function descriptionAt(top: Description, at: Path): Description | undefined {
  if (!at.length) return top;
  const child = findNamed(top.states, at[1])?.children[Number(at[3])];
  return child && descriptionAt(child, at.slice(4));
}

/** A machine and all those inside it, outermost first. */
export function placesIn(
  figure: Figure,
  description: Description | undefined,
  saved: Saved | undefined,
  parent?: Spot,
): Place[] {
  const active = description?.states.find((state) => state.active);
  const current = active && boxNamed(figure, active.name);
  const place = { figure, description, parent, current, saved };
  const inner = figure.boxes.flatMap((box) =>
    box.children.flatMap((child, region) => {
      const spot = { place, box };
      return placesIn(child, factsOf(spot)?.children[region], savedChild(spot, region), spot);
    }),
  );
  return [place, ...inner];
}

function savedChild(spot: Spot, region: number): Saved | undefined {
  const { saved } = spot.place;
  if (isActive(spot)) return saved?.visit?.children[region] ?? undefined;
  const state = factsOf(spot)?.state;
  return saved?.details?.dormant?.find((it) => it.state === state && it.region === region)?.machine;
}

export function factsOf({ place, box }: Spot): StateDescription | undefined {
  return findNamed(place.description?.states ?? [], box.name);
}

export function isActive({ place, box }: Spot): boolean {
  return place.current === box;
}

/** From the top machine's state down to this one. */
export function lineTo(spot: Spot): Spot[] {
  const { parent } = spot.place;
  return parent ? [...lineTo(parent), spot] : [spot];
}

export function spotNamed(place: Place, name: unknown): Spot | undefined {
  const box = boxNamed(place.figure, name);
  return box && { place, box };
}

/** The state that a jump names, in the first region that has it. */
export function spotAlong(
  places: readonly Place[],
  [first, ...rest]: readonly string[],
  parent?: Box,
): Spot | undefined {
  return places
    .filter((place) => place.parent?.box === parent)
    .flatMap((place) => spotNamed(place, first) ?? [])
    .map((spot) => (rest.length ? spotAlong(places, rest, spot.box) : spot))
    .find(Boolean);
}

/** With the states around it, unless it is in the machine that is spoken of. */
export function nameOf({ place, box }: Spot, from: Place = place): string {
  return from === place ? box.name : ancestorsOf(box.path).join(' › ');
}
