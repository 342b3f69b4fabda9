// What stands between a machine and one of its states. The first line is the one that decides.
import { factsOf, isActive, isWithin, lineTo, nameOf, type Place, type Spot } from './places';
import { mayReach, routesTo, type Leg, type Route } from './routes';
import { startOf } from './starts';
import { byNearness, inWords, verdictOn, whyClosed, type Facts } from './verdicts';
import type { Way } from './ways';

/** `home` is the machine that is spoken of. */
function legInWords({ way, from, to }: Leg, home: Place, rules: readonly Way[] = [way]): string {
  const source = rules.some(({ link }) => link.change.from) ? nameOf(from, home) : 'any state';
  const causes = new Set(rules.map(({ link }) => link.detail || "by the game's code"));
  return `${source} → ${nameOf(to, home)}: ${[...causes].join(', or ')}`;
}

export function answerForState(goal: Spot, facts: Facts): string[] {
  // The gate is the outermost state that has yet to be entered.
  const [gate, ...inner] = lineTo(goal).filter((spot) => !isActive(spot));
  if (!gate) return [`It is in "${goal.box.name}" now.`];
  const home = gate.place;
  if (!home.current) return ['Its machine has not started yet.'];

  const [best, ...rest] = worthTelling(routesTo(goal, facts), gate)
    .flatMap((route) => {
      const [first, ...later] = route.legs;
      const then = later.map((leg) => legInWords(leg, home, rulesAlong(leg, facts)));
      return first ? { ...verdictOn(first.way, facts), route, first, then } : [];
    })
    .sort((a, b) => byNearness(a, b) || a.then.length - b.then.length);

  const isDirect = !inner.length || isWithin(best?.first.to, goal);
  const inside = isDirect ? '' : `"${goal.box.name}" is inside "${gate.box.name}". `;
  const closure = whyClosed(gate);
  const closed = closure && `Not now: ${closure}.`;
  const begins = (place: Place): string => startInWords(place, facts);
  if (!best) {
    const ends = `from "${home.current.name}" to "${goal.box.name}"`;
    const isOpen = mayReach(goal, facts);
    const none = isOpen
      ? `Whether a rule leads ${ends} depends on where a machine begins.`
      : `No rule leads ${ends}.`;
    const starts = isOpen ? inner.map(({ place }) => begins(place)) : [];
    return [inside + (closed ?? none), ...starts, ...unseenBy(gate)];
  }

  const { to } = best.first;
  const [verdict, ...also] = inWords(best);
  const detour = (): string => {
    const need = mayReach(goal, facts, to.box) ? 'One way is' : 'By its rules, it has';
    return closed ?? `${need} to go to "${nameOf(to, home)}" first. ${verdict}`;
  };
  return [
    inside + (staysIn(gate, best.route) ? verdict : detour()),
    [legInWords(best.first, home), ...best.then].join('; then '),
    ...also,
    ...new Set(best.route.begun.map(begins)),
    ...rest.map((it) => {
      const then = it.then.length ? [`Then ${it.then.join('; then ')}`] : [];
      return [`Or ${legInWords(it.first, home)}.`, ...inWords(it), ...then].join(' ');
    }),
    ...unseenBy(gate),
  ];
}

function staysIn(outer: Spot | undefined, { legs }: Route): boolean {
  return !outer || legs.every(({ to }) => isWithin(to, outer));
}

/** Those that enter the gate and stay in it. Or else the shortest, if possible within its parent. */
function worthTelling(routes: Route[], gate: Spot): Route[] {
  const straight = routes.filter((route) => staysIn(gate, route));
  const near = routes.filter((route) => staysIn(gate.place.parent, route));
  const detours = near.length ? near : routes;
  const least = Math.min(...detours.map(({ legs }) => legs.length));
  return straight.length ? straight : detours.filter(({ legs }) => legs.length === least);
}

function rulesAlong({ from, to }: Leg, { ways }: Facts): Way[] {
  return ways.filter((way) => way.from.includes(from.box) && way.to?.box === to.box);
}

function startInWords(place: Place, facts: Facts): string {
  const start = startOf(place, facts);
  const outer = `"${place.parent?.box.name ?? ''}"`;
  return start
    ? `Entered now, ${outer} would begin in "${start.box.name}", ${start.why}.`
    : `Where ${outer} begins is decided as it is entered.`;
}

/** What may close a state without the page's knowing. */
function unseenBy(gate: Spot): string[] {
  const { place, box } = gate;
  const { checkedFrom, cooldown } = factsOf(gate) ?? {};
  const isChecked = place.description?.states.some(
    (it) => it.active && checkedFrom?.includes(it.state),
  );
  return [
    isChecked && `Only the game's code can enter "${box.name}" from here, after a check.`,
    !place.saved && cooldown && `"${box.name}" stays closed for ${cooldown} s after it is left.`,
  ].filter((line) => typeof line === 'string');
}
