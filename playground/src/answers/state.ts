// What stands between a machine and one of its states. The first line is the one that decides.
import type { Box } from '../figure/model';
import { factsOf, isActive, lineTo, nameOf, spotNamed, type Place, type Spot } from './places';
import { nearestFirst, verdictOn, whyClosed, type Facts, type Verdict } from './verdicts';
import { enters, isInForce, routeBetween, type Way } from './ways';

const LEADS: Record<Verdict['standing'], string> = {
  ready: 'Ready',
  waiting: 'Not yet',
  unknown: 'Not yet',
  failing: 'Not now',
  closed: 'Not now',
};

export function inWords({ standing, reason }: Verdict): string {
  return `${LEADS[standing]}: ${reason}.`;
}

/** `from` is the one of its sources that is meant, and `home` the machine that is spoken of. */
function wayInWords({ link, place, to }: Way, from: Box | undefined, home = place): string {
  const source = link.change.from && from ? nameOf({ place, box: from }, home) : 'any state';
  return `${source} → ${to ? nameOf(to, home) : ''}: ${link.detail || "by the game's code"}`;
}

function routeInWords(route: readonly Way[], start: Box): string {
  return route
    .map((way, index) => wayInWords(way, route[index - 1]?.to?.box ?? start))
    .join('; then ');
}

export function alsoRead({ others }: Verdict): string[] {
  return others.length ? [`Also, ${others.join('; ')}.`] : [];
}

export function answerForState(goal: Spot, facts: Facts): string[] {
  const line = lineTo(goal);
  const [gate, ...inner] = line.filter((spot) => !isActive(spot));
  if (!gate) return [`It is in "${goal.box.name}" now.`];
  const { current } = gate.place;
  if (!current) return ['Its machine has not started yet.'];

  const open = facts.ways.filter((way) => isInForce(way) && enters(way, gate));
  const straight = open.filter((way) => enters(way, goal));
  const [best, ...rest] = nearestFirst(straight.length ? straight : open, facts);
  const told = (way: Way): string => wayInWords(way, way.place.current, gate.place);
  const [first = '', ...details] = best
    ? [
        inWords(best),
        told(best.way),
        ...alsoRead(best),
        ...rest.map((it) => [`Or ${told(it.way)}.`, inWords(it), ...alsoRead(it)].join(' ')),
      ]
    : detour(current, gate, facts);

  const jumps = laterJumps(goal, gate.place, facts);
  if (!inner.length || straight.length) return [first, ...details, ...unseenBy(gate), ...jumps];
  const landing = best?.way.to ? lineTo(best.way.to) : [];
  return [
    `"${goal.box.name}" is inside "${gate.box.name}". ${first}`,
    ...details,
    ...inner.map((spot) => wayDownTo(spot, landing, facts)),
    ...jumps,
  ];
}

/** The jumps into a state that do not count now. */
function laterJumps(goal: Spot, home: Place, { ways }: Facts): string[] {
  const told = ways
    .filter((way) => way.link.change.jump && enters(way, goal) && !isInForce(way))
    .flatMap((way) =>
      way.from.filter((box) => box !== goal.box).map((box) => wayInWords(way, box, home)),
    );
  return told.length ? [`By a jump from elsewhere: ${[...new Set(told)].join('; ')}`] : [];
}

/** For a state that no rule in force leads to. */
function detour(current: Box, gate: Spot, facts: Facts): string[] {
  const closure = whyClosed(gate);
  const route = routeBetween(facts.ways, current, gate) ?? [];
  const [next] = route;
  if (closure) return [`Not now: ${closure}.`, ...(next ? [routeInWords(route, current)] : [])];
  if (!next?.to) return [noWay(current, gate, facts)];
  const verdict = verdictOn(next, facts);
  return [
    `It has to go to "${next.to.box.name}" first. ${inWords(verdict)}`,
    routeInWords(route, current),
    ...alsoRead(verdict),
  ];
}

function noWay(from: Box, { place, box }: Spot, { ways }: Facts): string {
  const hasDefault = ways.some((way) => way.place === place && !way.to && !way.link.change.jump);
  const unless = hasDefault ? ', unless that is where it began' : '';
  return `No rule of its machine leads from "${from.name}" to "${box.name}"${unless}.`;
}

/** What may close a state without the page's knowing. */
function unseenBy(gate: Spot): string[] {
  const { place, box } = gate;
  const facts = factsOf(gate);
  const current = place.description?.states.find(({ active }) => active);
  const isChecked = !!current && facts?.checkedFrom.includes(current.state);
  const cooldown = !place.saved && facts?.cooldown;
  return [
    ...(isChecked
      ? [`Only the game's code can enter "${box.name}" from here, after a check.`]
      : []),
    ...(cooldown ? [`"${box.name}" stays closed for ${cooldown} s after it is left.`] : []),
  ];
}

/** For a state whose machine is not running. `landing` is where the way in leads. */
function wayDownTo(spot: Spot, landing: readonly Spot[], facts: Facts): string {
  const { place, box } = spot;
  const jumpedTo = landing.find((it) => it.place === place);
  const start = jumpedTo ? { box: jumpedTo.box, why: 'by that jump' } : startOf(place, facts);
  const outer = `"${place.parent?.box.name ?? ''}"`;
  if (!start) return `Where ${outer} begins is decided as it is entered.`;
  const begins = `Entered now, ${outer} would begin in "${start.box.name}", ${start.why}.`;
  if (start.box === box) return begins;
  const route = routeBetween(facts.ways, start.box, spot);
  return `${begins} ${route ? `Then ${routeInWords(route, start.box)}` : noWay(start.box, spot, facts)}`;
}

/** `undefined` where that hangs on something that cannot be read. */
export function startOf(place: Place, facts: Facts): { box: Box; why: string } | undefined {
  const { description, saved, parent } = place;
  const isRecalled = parent && lineTo(parent).some((it) => it.place.description?.deepHistory);
  if (description?.history || isRecalled) {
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
