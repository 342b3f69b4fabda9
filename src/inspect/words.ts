import { formatTime } from '../reasons/internal.js';
import type { Edge } from './description.js';

/** What sets an edge off, in a few words. */
export function causeInWords(edge: Edge): string {
  return [triggerInWords(edge), edge.weighted && 'by chance'].filter(Boolean).join(', ');
}

function triggerInWords({ cause, label, event, delay }: Edge): string {
  const note = label === null ? '' : ` (${label})`;
  if (cause === 'after') return `after ${delay === null ? 'a while' : formatTime(delay)}${note}`;
  if (cause === 'event') return `on ${String(event)}${note}`;
  if (cause === 'strategy') return 'best score';
  if (cause === 'exit') return `exit ${label ?? ''}`;
  if (cause === 'task') return `task ${label ?? ''}`;
  if (cause === 'sequence') return 'sequence';
  return label ?? '';
}
