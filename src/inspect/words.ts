import { formatTime } from '../reasons/internal.js';
import type { Edge } from './describe.js';

/** What sets an edge off, in a few words. */
export function causeInWords({
  cause,
  label,
  event,
  delay,
}: Pick<Edge, 'cause' | 'label' | 'event' | 'delay'>): string {
  const note = label === null ? '' : ` (${label})`;
  if (cause === 'after') return `after ${delay === null ? 'a while' : formatTime(delay)}${note}`;
  if (cause === 'event') return `on ${String(event)}${note}`;
  if (cause === 'strategy') return 'best score';
  if (cause === 'exit') return `exit ${label ?? ''}`;
  return label ?? '';
}
