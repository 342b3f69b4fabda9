// Each link of a diagram as a way between states, with what sets it off.
import type { ChartRule } from 'enum-fsm/chart';
import { addressOf, pathOf } from '../chart/path';
import type { Box, Link } from '../figure/model';
import { spotAlong, spotNamed, type Place, type Spot } from './places';

export interface Way {
  link: Link;
  place: Place;
  /** The states that it counts in. An entry rule has none. */
  from: Box[];
  /** `undefined` for a state outside the tree, and for a `Default` that is not known. */
  to: Spot | undefined;
  delay?: number | null;
  mayReenter: boolean;
  /** What its condition has to give: the case of a switch, or `false` for an else. */
  wanted: string | boolean;
}

export function waysIn(places: readonly Place[]): Way[] {
  return places.flatMap((place) =>
    place.figure.links.map((link): Way => {
      const rule = ruleOf(link, place);
      const to = targetOf(link, place, places);
      return {
        link,
        place,
        from: sourcesOf(link, place),
        to,
        delay: rule && 'after' in rule ? rule.after : link.edge?.delay,
        mayReenter: rule ? reenters(rule, link, to) : (link.edge?.reenter ?? true),
        wanted: rule ? wantedBy(rule, link) : true,
      };
    }),
  );
}

function ruleOf({ path }: Link, { figure }: Place): ChartRule | undefined {
  const { state, rule } = addressOf(path);
  if (state === undefined || rule === undefined) return undefined;
  return figure.source?.states[state]?.rules?.[rule];
}

/** A timer or an event that names its own state re-enters unless it says otherwise. */
function reenters(rule: ChartRule, { source, change }: Link, to: Spot | undefined): boolean {
  const isLoop = to?.box.id === source && (change.to ?? change.jump) !== undefined;
  return ('after' in rule || 'event' in rule) && (rule.reenter ?? isLoop);
}

/** A link's id ends in the number of its outcome. */
function wantedBy(rule: ChartRule, { id }: Link): Way['wanted'] {
  const outcome = Number(pathOf(id).at(-1));
  return 'switch' in rule ? (Object.keys(rule.cases)[outcome] ?? '') : outcome === 0;
}

function sourcesOf({ change, edge }: Link, { figure }: Place): Box[] {
  if (change.cause === 'start') return [];
  return figure.boxes.filter(
    ({ kind, name }) =>
      kind === 'state' && (change.from?.includes(name) ?? !edge?.except.includes(name)),
  );
}

function targetOf({ change }: Link, place: Place, places: readonly Place[]): Spot | undefined {
  if (change.jump) return spotAlong(places, change.jump);
  if (change.to !== undefined) return spotNamed(place, change.to);
  // A machine that is not running may begin elsewhere next time.
  const origin = place.current && place.saved?.origin;
  if (origin === undefined || origin === null) return undefined;
  return spotNamed(place, origin) ?? spotNamed(place, place.description?.initial);
}

/** Whether the machine is in a state that the way leads out of. */
export function isInForce({ from, place: { current } }: Way): boolean {
  return !!current && from.includes(current);
}

/** Whether a machine tries one way before another, where it could take both. */
export function comesBefore(first: Way, second: Way): boolean {
  const [one, other] = [first.link.change, second.link.change];
  if (first.place !== second.place || one.cause !== other.cause || one.event !== other.event)
    return false;
  if (typeof first.delay === 'number' && typeof second.delay === 'number')
    if (first.delay !== second.delay) return first.delay < second.delay;
  // An any-state rule goes before a state's own conditions, and after its own events.
  if (!one.from !== !other.from) return one.cause === (one.from ? 'event' : 'when');
  return (first.link.priority ?? 0) < (second.link.priority ?? 0);
}
