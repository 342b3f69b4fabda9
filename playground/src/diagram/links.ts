import type { TraceEntry } from 'enum-fsm/inspect';
import { findNamed } from '../chart/names';
import type { Box, Figure, Link } from './model';

export function boxNamed({ boxes }: Figure, name: unknown): Box | undefined {
  return findNamed(
    boxes.filter(({ kind }) => kind === 'state'),
    name,
  );
}

/** The link that a change in a trace went along. There are several if regions look alike. */
export function linksTakenBy(entry: TraceEntry, figure: Figure, depth = 0): Link[] {
  if (depth < entry.path.length) {
    const children = boxNamed(figure, entry.path[depth])?.children ?? [];
    return children.flatMap((child) => linksTakenBy(entry, child, depth + 1));
  }
  const from = entry.from === undefined ? '' : (boxNamed(figure, entry.from)?.name ?? '');
  const to = boxNamed(figure, entry.to)?.name;
  if (to === undefined) return [];
  const link = figure.links.find(
    ({ change }) =>
      change.cause === entry.cause &&
      (change.from?.includes(from) ?? true) &&
      (change.to ?? to) === to &&
      (change.label ?? entry.label) === entry.label &&
      change.event === entry.event?.toString(),
  );
  return link ? [link] : [];
}
