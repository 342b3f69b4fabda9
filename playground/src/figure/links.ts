import type { TraceEntry } from 'enum-fsm/inspect';
import { matchName } from 'enum-fsm/chart';
import { findNamed } from '../chart/names';
import { figuresIn, type Box, type Figure, type Link } from './model';

/** The causes that take an edge of `allow` that no rule draws. */
const BY_CODE: readonly TraceEntry['cause'][] = ['go', 'attempt', 'push'];

export function boxNamed({ boxes }: Figure, name: unknown): Box | undefined {
  return findNamed(
    boxes.filter(({ kind }) => kind === 'state'),
    name,
  );
}

/** The link that a change in a trace went along. There are several if regions look alike. */
export function linksTakenBy(entry: TraceEntry, top: Figure): Link[] {
  // A start has a reason if a jump or history chose its state, and then no entry rule did.
  if (entry.to === undefined || (entry.cause === 'start' && entry.reason)) return [];
  const changed = entry.path.reduce(
    (figures, name) => figures.flatMap((figure) => boxNamed(figure, name)?.children ?? []),
    [top],
  );
  const direct = changed.flatMap((figure) => {
    const to = boxNamed(figure, entry.to)?.name;
    const leadsThere = ({ change }: Link): boolean => !change.jump && (change.to ?? to) === to;
    return (
      figure.links.find((it) => fits(it, entry) && leadsThere(it) && leaves(it, figure, entry)) ??
      []
    );
  });
  if (direct.length) return direct;

  // A jump is traced in the outermost machine that it changes, which may not be the rule's own.
  const reached = [...entry.path, entry.to].map(String);
  const passesThere = ({ change: { jump } }: Link): boolean =>
    !!jump && reached.every((name, depth) => matchName(name, jump.slice(depth, depth + 1)));
  return figuresIn(top).flatMap((figure) => {
    const mayLeave = (link: Link): boolean =>
      !changed.includes(figure) || leaves(link, figure, entry);
    return figure.links.find((it) => fits(it, entry) && passesThere(it) && mayLeave(it)) ?? [];
  });
}

function fits({ change }: Link, { cause, label, event }: TraceEntry): boolean {
  return (
    (change.cause === 'allow' ? BY_CODE.includes(cause) : change.cause === cause) &&
    (change.label ?? label) === label &&
    change.event === event?.toString()
  );
}

function leaves({ change }: Link, figure: Figure, { from }: TraceEntry): boolean {
  const name = from === undefined ? undefined : boxNamed(figure, from)?.name;
  return change.from?.includes(name ?? '') ?? true;
}
