// Finds what a running machine does among the boxes and links of its diagram.
import type { Description } from 'enum-fsm/inspect';
import { findNamed } from '../chart/names';
import type { LogEntry } from '../run/log';
import { TICKS_PER_SECOND, type Live } from '../run/runner';
import type { Box, Figure } from './model';

/** Counted in the scene's time, so that the edge stays lit while the scene is paused. */
const FLASH_TICKS = 0.7 * TICKS_PER_SECOND;

function boxNamed({ boxes }: Figure, name: unknown): Box | undefined {
  return findNamed(
    boxes.filter(({ kind }) => kind === 'state'),
    name,
  );
}

function activeIn(figure: Figure, description: Description | undefined): string[] {
  const state = description?.states.find(({ active }) => active);
  const box = state && boxNamed(figure, state.name);
  if (!box) return [];
  return [
    box.id,
    ...box.children.flatMap((child, index) => activeIn(child, state.children[index])),
  ];
}

/** A machine that has stopped is shown where it stopped. */
export function activeBoxes(figure: Figure, { machine, description }: Live): string[] {
  if (machine.running) return activeIn(figure, description);
  const box = boxNamed(figure, machine.state);
  return box ? [box.id] : [];
}

function linksOf(figure: Figure, entry: LogEntry, depth = 0): string[] {
  if (depth < entry.path.length) {
    const children = boxNamed(figure, entry.path[depth])?.children ?? [];
    return children.flatMap((child) => linksOf(child, entry, depth + 1));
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
  return link ? [link.id] : [];
}

export function takenLinks(figure: Figure, { log, tick }: Live): string[] {
  return log
    .filter((entry) => entry.kind === 'change' && tick - entry.tick < FLASH_TICKS)
    .flatMap((entry) => linksOf(figure, entry));
}
