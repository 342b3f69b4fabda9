// Which step each of a visit's sequences is waiting at, and for how long.
import { formatTime } from '../../reasons/internal.js';
import { carries, outcomesOf, quote, timeLeft, type Visit } from '../../seam/index.js';
import { placesOf, scriptsOf, type Place, type Step } from '../../sequence/internal.js';

/** The steps that only give loops and branches their shape. Nobody wrote them, so they do not count. */
const UNWRITTEN: readonly Step['kind'][] = ['round', 'again', 'else'];

export function waitingSteps(visit: Visit | undefined): string[] {
  if (!visit) return [];
  const scripts = scriptsOf(visit.node);
  const places = placesOf(visit);
  return scripts.map((script, index) => {
    const name = scripts.length > 1 ? `Sequence ${String(index + 1)}` : 'The sequence';
    const place = places.find((one) => one.script === script);
    const standing = place ? placeInWords(place, visit) : 'begins with the next update';
    return `${name} of ${quote(visit.node.name)} ${standing}.`;
  });
}

function placeInWords(place: Place, visit: Visit): string {
  const { script, since, duration } = place;
  const step = script.steps[place.step];
  if (!step) return 'has ended';
  const earlier = script.steps.slice(0, place.step).filter(({ kind }) => !UNWRITTEN.includes(kind));
  const where = `at step ${String(earlier.length + 1)}`;
  if (duration !== undefined) {
    const left = Math.max(timeLeft(visit, since + duration), 0);
    const rest = duration ? `with ${formatTime(left)} left` : 'for the next update';
    return `waits ${where}, ${step.kind}(${formatTime(duration)}), ${rest}`;
  }
  if (step.kind !== 'until' && step.kind !== 'go') return 'goes on with the next update';
  const waited = Math.max(visit.time + (carries.get(visit) ?? 0) - since, 0);
  const call = step.kind === 'go' ? `go(${targetsInWords(step)})` : 'until()';
  return `has waited ${where}, ${call}, for ${formatTime(waited)}`;
}

function targetsInWords(step: Step & { kind: 'go' }): string {
  return outcomesOf(step.to)
    .map(({ to }) => quote(to === 'origin' ? 'Default' : to.name))
    .join(' or ');
}
