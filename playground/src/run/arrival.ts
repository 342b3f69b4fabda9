// A trace gives every start of a sub-machine the same cause. The entries before it tell them apart.
import { matchName } from 'enum-fsm/chart';
import type { TraceEntry } from 'enum-fsm/inspect';
import { isWithin } from '../chart/path';
import { boxNamed, linksTakenBy } from '../figure/links';
import type { Figure } from '../figure/model';

/** In words, if a jump or history chose the state that a sub-machine starts in. */
export function arrivalOf(
  entry: TraceEntry,
  figure: Figure,
  earlier: readonly TraceEntry[],
): string | undefined {
  const { kind, path, from, to } = entry;
  if (kind !== 'change' || from !== undefined || to === undefined || !path.length) return undefined;
  const changes = earlier.filter((it) => it.kind === 'change');
  const cause = changes.findLast((it) => isCauseOf(entry, it));
  const names = [...path, to].map(String);
  const jump = (cause ? linksTakenBy(cause, figure) : []).find(({ change }) =>
    names.every((name, depth) => matchName(name, change.jump?.slice(depth, depth + 1) ?? [])),
  );
  if (jump) return `a jump led here: ${jump.detail}`;
  // A jump in code does not say how far down it led.
  if (cause?.cause === 'jump') return 'entered with that jump';
  return isRecalled(entry, figure, changes) ? 'back where it was last' : undefined;
}

/** Whether a change entered one of the states around a start, and was not itself such a start. */
function isCauseOf({ path }: TraceEntry, { path: outer, from, to }: TraceEntry): boolean {
  return (
    to !== undefined && (from !== undefined || !outer.length) && isWithin(path, [...outer, to])
  );
}

function isRecalled({ path, to }: TraceEntry, top: Figure, changes: TraceEntry[]): boolean {
  let figures = [top];
  let isDeep = false;
  for (const name of path) {
    const owners = figures.filter((figure) => boxNamed(figure, name));
    isDeep ||= owners.some(({ source }) => source?.history === 'deep');
    figures = owners.flatMap((figure) => boxNamed(figure, name)?.children ?? []);
  }
  const own = figures.find((figure) => boxNamed(figure, to));
  if (!own || boxNamed(own, to)?.final || !(isDeep || own.source?.history)) return false;
  const isOwn = (it: TraceEntry): boolean =>
    it.path.length === path.length && isWithin(it.path, path) && !!boxNamed(own, it.from);
  return changes.findLast(isOwn)?.from === to;
}
