// Searches a whole tree of machines for routes to a state, as if any condition could come to hold.
import type { Box } from '../figure/model';
import { isActive, isWithin, lineTo, type Place, type Spot } from './places';
import { hasHistory, possibleStarts, startOf } from './starts';
import type { Facts } from './verdicts';
import { isInForce, type Way } from './ways';

export interface Leg {
  way: Way;
  from: Spot;
  to: Spot;
}

export interface Route {
  legs: Leg[];
  /** The sub-machines whose start it relies on. */
  begun: Place[];
}

type StartsOf = (place: Place, route: Route) => Box[];

/** One of the shortest that begin with one of these ways, which must be in force. */
function search(
  firsts: Way[],
  goal: Spot,
  facts: Facts,
  startsOf: StartsOf,
  avoided?: Box,
): Route | undefined {
  const reached = new Map<Box, Route>();
  const enter = (spot: Spot, line: Spot[], route: Route): void => {
    if (spot.box === avoided) return;
    if (!reached.has(spot.box)) reached.set(spot.box, route);
    for (const place of facts.places.filter(({ parent }) => parent?.box === spot.box)) {
      const jumpedTo = line.find((it) => it.place === place);
      if (jumpedTo) enter(jumpedTo, line, route);
      else
        for (const box of startsOf(place, route))
          enter({ place, box }, line, { ...route, begun: [...route.begun, place] });
    }
  };
  const take = (way: Way, box: Box | undefined, { legs, begun }: Route): void => {
    if (!box || !way.to) return;
    const leg = { way, from: { place: way.place, box }, to: way.to };
    const line = lineTo(way.to);
    const outermost = line.find((it) => (legs.length ? !isWithin(leg.from, it) : !isActive(it)));
    if (outermost || way.mayReenter)
      enter(outermost ?? way.to, line, { legs: [...legs, leg], begun });
  };
  for (const way of firsts) take(way, way.place.current, { legs: [], begun: [] });
  for (const [box, route] of reached)
    if (!reached.has(goal.box))
      for (const way of facts.ways) if (way.from.includes(box)) take(way, box, route);
  return reached.get(goal.box);
}

/** One for each way in force that leads on to the goal, with sub-machines beginning as they would now. */
export function routesTo(goal: Spot, facts: Facts): Route[] {
  const starts = new Map(facts.places.map((place) => [place, startOf(place, facts)]));
  const startsOf: StartsOf = (place, { legs }) => {
    // History would only lead back to where the route has been.
    const hasBeen = legs.some(({ to }) => lineTo(to).some((it) => it.place === place));
    if (hasBeen && hasHistory(place)) return [];
    const start = starts.get(place);
    return start ? [start.box] : possibleStarts(place);
  };
  return facts.ways.filter(isInForce).flatMap((way) => search([way], goal, facts, startsOf) ?? []);
}

/** `false` only if there is surely no route, wherever a machine begins or began. */
export function mayReach(goal: Spot, facts: Facts, avoided?: Box): boolean {
  // A `Default` that is not known may lead anywhere.
  if (facts.ways.some(({ to, link, place }) => !to && !link.change.jump && place.current))
    return true;
  return !!search(facts.ways.filter(isInForce), goal, facts, possibleStarts, avoided);
}
