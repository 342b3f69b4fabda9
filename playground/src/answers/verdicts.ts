// What holds up a way that is in force, in a designer's words.
import { contestOf, type Contest } from './contest';
import { ROUNDING, seconds } from './numbers';
import { factsOf, isActive, lineTo, nameOf, type Place, type Spot } from './places';
import type { Reading } from './readings';
import { comesBefore, isInForce, type Way } from './ways';

/** All that an answer is made from. */
export interface Facts {
  places: readonly Place[];
  ways: readonly Way[];
  contests: readonly Contest[];
  /** `undefined` where there is no condition, or it cannot be read. */
  read: (way: Way) => Reading | undefined;
}

/** From the nearest to being taken. A way is `unknown` if that hangs on what only code can tell. */
const STANDINGS = ['ready', 'waiting', 'unknown', 'failing', 'closed'] as const;

export interface Verdict {
  way: Way;
  standing: (typeof STANDINGS)[number];
  reason: string;
  /** The readings that the reason leaves out. */
  others: string[];
}

export type Finding = Pick<Verdict, 'standing' | 'reason'>;

const waiting = (reason: string): Finding => ({ standing: 'waiting', reason });
const unknown = (reason: string): Finding => ({ standing: 'unknown', reason });

export function nearestFirst(ways: readonly Way[], facts: Facts): Verdict[] {
  return ways
    .map((way) => verdictOn(way, facts))
    .sort((a, b) => STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing));
}

export function verdictOn(way: Way, facts: Facts): Verdict {
  const reading = facts.read(way);
  const { deciding = [], others = [] } = reading ?? {};
  const closure = closureOf(way);
  if (closure)
    return { way, standing: 'closed', reason: closure, others: [...deciding, ...others] };
  if (reading && !reading.isMet)
    return { way, standing: 'failing', reason: deciding.join(', and '), others };

  const trigger = triggerOf(way, facts);
  const rival = rivalOf(way, facts);
  const reason = [trigger?.reason ?? [], deciding].flat().join(', and ');
  if (!rival?.to) return { way, standing: trigger?.standing ?? 'ready', reason, others };
  const first = `another rule, to "${nameOf(rival.to, rival.place)}", comes first`;
  return { way, standing: 'failing', reason: `${first}, though ${reason}`, others };
}

/** The way that is tried earlier and leaves this one no turn, as things stand. */
function rivalOf(way: Way, facts: Facts): Way | undefined {
  const earlier = facts.ways.filter((other) => comesBefore(other, way) && isCertain(other, facts));
  const inTurn = earlier.sort((a, b) => Number(comesBefore(b, a)) - Number(comesBefore(a, b)));
  const isForAny = ({ link: { change } }: Way): boolean => change.cause === 'when' && !change.from;
  // An any-state rule that holds keeps the machine in its target, against the later ones.
  const keeper = inTurn.find((it) => isForAny(it) && it.to && isActive(it.to));
  const isKeptOff = (it: Way): boolean => !!keeper && isForAny(it) && comesBefore(keeper, it);
  const taken = inTurn.find((it) => !closureOf(it) && !isKeptOff(it));
  return isKeptOff(way) ? (taken ?? keeper) : taken;
}

/** Whether a way is in force, and nothing that it asks for is in doubt when its turn comes. */
function isCertain(way: Way, facts: Facts): boolean {
  const { change, condition } = way.link;
  if (
    !isInForce(way) ||
    !way.to ||
    way.hasHiddenCondition ||
    (way.delay === null && change.cause === 'after')
  )
    return false;
  // A jump into a sub-machine may leave the state that it came from standing.
  if (change.jump && way.to.place.parent) return false;
  if (!['when', 'after', 'event'].includes(change.cause)) return false;
  return !condition || !!facts.read(way)?.isMet;
}

function closureOf({ to, mayReenter }: Way): string | undefined {
  if (!to) return undefined;
  if (isActive(to)) return mayReenter ? undefined : `it is in "${to.box.name}" already`;
  return lineTo(to)
    .filter((spot) => !isActive(spot))
    .map(whyClosed)
    .find(Boolean);
}

/** What keeps every rule out of a state. */
export function whyClosed(spot: Spot): string | undefined {
  const facts = factsOf(spot);
  const name = `"${spot.box.name}"`;
  if (facts?.enabled === false) return `the game has switched ${name} off`;
  const cooling = spot.place.saved?.details?.cooldowns?.find(({ state }) => state === facts?.state);
  return cooling && `${name} is cooling down, with ${seconds(cooling.left)} left`;
}

/** What a way waits for, apart from a condition that has been read. */
function triggerOf(way: Way, { contests }: Facts): Finding | undefined {
  const { change, edge, condition } = way.link;
  const state = `"${way.place.current?.name ?? ''}"`;
  const needs = change.label === undefined ? 'a condition in the code' : `"${change.label}"`;
  const provided = way.hasHiddenCondition ? `, and needs ${needs}` : '';
  const chance = edge?.weighted ? ', and then chance decides' : '';
  const withRest = ({ standing, reason }: Finding): Finding => ({
    standing: standing === 'ready' && provided + chance ? 'unknown' : standing,
    reason: reason + provided + chance,
  });
  switch (change.cause) {
    case 'when':
      return condition ? undefined : unknown(`it needs ${needs}${chance}`);
    case 'event':
      return withRest(waiting(`it waits for the event "${change.event ?? ''}"`));
    case 'after':
      return withRest(timerOf(way));
    case 'strategy':
      return contestOf(way, contests);
    case 'sequence':
      return unknown(stepsOf(way.place, state) + provided + chance);
    case 'exit':
      return waiting(`it waits until the sub-machine of ${state} reaches "${exitOf(way)}"`);
    case 'task':
      return waiting(`it waits until its task ${change.label === 'done' ? 'is done' : 'fails'}`);
    default:
      return unknown("it waits for the game's code to send it there");
  }
}

function exitOf({ link }: Way): string {
  return link.edge?.label ?? String(link.path.at(-1));
}

function timerOf({ delay, place: { saved } }: Way): Finding {
  if (typeof delay !== 'number') return unknown('it waits for a time that the code picks');
  if (!saved?.visit) return unknown(`it waits for a timer of ${delay} s`);
  // A timer that fired late gives the next state's timers a start, unless that would use them up.
  const carry = saved.visit.details?.carry ?? 0;
  const left = delay - saved.visit.time - (carry < delay ? carry : 0);
  return left > ROUNDING
    ? waiting(`its timer of ${delay} s has ${seconds(left)} left`)
    : { standing: 'ready', reason: `its timer of ${delay} s has run out` };
}

function stepsOf({ saved }: Place, state: string): string {
  const steps = `${state} has to get through its steps`;
  const [only, other] = saved?.visit?.details?.sequences ?? [];
  if (!saved?.visit || !only?.duration || other) return steps;
  const left = only.since + only.duration - saved.visit.time - (saved.visit.details?.carry ?? 0);
  return `${steps}, and this step has ${seconds(Math.max(left, 0))} left`;
}
