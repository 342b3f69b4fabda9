// Finds what a running machine does among the boxes and links of its diagram.
import type { Description } from 'enum-fsm/inspect';
import { boxNamed, linksTakenBy } from '../figure/links';
import type { Figure } from '../figure/model';
import { TICKS_PER_SECOND, type Story } from './story';

/** Counted in the scene's time, so that the edge stays lit while the scene is paused. */
const FLASH_TICKS = 0.7 * TICKS_PER_SECOND;

export function activeIn(figure: Figure, description: Description | undefined): string[] {
  const state = description?.states.find(({ active }) => active);
  const box = state && boxNamed(figure, state.name);
  if (!box) return [];
  return [
    box.id,
    ...box.children.flatMap((child, index) => activeIn(child, state.children[index])),
  ];
}

/** Outermost first. A machine that has stopped is shown where it stopped. */
export function activeBoxes(figure: Figure, { stoppedIn, description }: Story): string[] {
  if (stoppedIn === undefined) return activeIn(figure, description);
  const box = boxNamed(figure, stoppedIn);
  return box ? [box.id] : [];
}

export function takenLinks(figure: Figure, { log, tick }: Story): string[] {
  return log
    .filter((entry) => entry.kind === 'change' && tick - entry.tick < FLASH_TICKS)
    .flatMap((entry) => linksTakenBy(entry, figure).map(({ id }) => id));
}
