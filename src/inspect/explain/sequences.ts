// Which step each of a visit's sequences is waiting at, and for how long.
import { formatTime } from '../../reasons/internal.js';
import { quote, type Visit } from '../../seam/index.js';
import { cursorsOf, scriptsOf, type Cursor, type Step } from '../../sequence/internal.js';
import { candidatesOf, carries, timeLeft, type Timer } from '../../targets/internal.js';

/** The steps that only give loops and branches their shape. Nobody wrote them, so they do not count. */
const UNWRITTEN: readonly Step['kind'][] = ['round', 'again', 'else'];

export function waitingSteps(visit: Visit | undefined): string[] {
  if (!visit) return [];
  const scripts = scriptsOf(visit.node);
  const cursors = cursorsOf(visit);
  return scripts.map((script, index) => {
    const name = scripts.length > 1 ? `Sequence ${String(index + 1)}` : 'The sequence';
    const cursor = cursors.find((one) => one.script === script);
    const standing = cursor ? cursorInWords(cursor, visit) : 'begins with the next update';
    return `${name} of ${quote(visit.node.name)} ${standing}.`;
  });
}

function cursorInWords(cursor: Cursor, visit: Visit): string {
  const { script, since, duration } = cursor;
  const step = script.steps[cursor.step];
  if (!step) return 'has ended';
  const earlier = script.steps
    .slice(0, cursor.step)
    .filter(({ kind }) => !UNWRITTEN.includes(kind));
  const where = `at step ${String(earlier.length + 1)}`;
  if (duration !== undefined) {
    const left = Math.max(timeLeft(visit, cursor as Timer, carries.get(visit)), 0);
    const rest = duration ? `with ${formatTime(left)} left` : 'for the next update';
    return `waits ${where}, ${step.kind}(${formatTime(duration)}), ${rest}`;
  }
  if (step.kind !== 'until' && step.kind !== 'go') return 'goes on with the next update';
  const waited = Math.max(visit.time + (carries.get(visit) ?? 0) - since, 0);
  const call = step.kind === 'go' ? `go(${targetsInWords(step)})` : 'until()';
  return `has waited ${where}, ${call}, for ${formatTime(waited)}`;
}

function targetsInWords(step: Step & { kind: 'go' }): string {
  return candidatesOf(step.to)
    .map(({ to }) => quote(to === 'origin' ? 'Default' : to.name))
    .join(' or ');
}
