// What the diagram, the trace and the explanation are drawn from. All of it is plain data.
import type { StateId } from 'enum-fsm';
import type { Description, TraceEntry } from 'enum-fsm/inspect';
import type { Path } from '../chart/path';
import { linksTakenBy } from '../figure/links';
import type { Figure } from '../figure/model';
import { seconds } from './numbers';

export const TICKS_PER_SECOND = 60;

/** A trace entry, with the scene's step in place of the machine's time, which no rewind resets. */
export interface LogEntry extends TraceEntry {
  tick: number;
  /** Its cause, in a designer's words. */
  why: string;
  /** The machine that it is from, while the chart has that. */
  machine: Path | undefined;
  /** In a scene, the number of the chart that ran then. */
  edition?: number;
}

/** One machine at one moment. */
export interface Story {
  tick: number;
  description: Description;
  /** Where it stopped, if it has. */
  stoppedIn: StateId | undefined;
  log: LogEntry[];
}

const CAUSES: Partial<Record<TraceEntry['cause'], string>> = {
  sequence: 'its sequence has got there',
  jump: 'a jump from another machine',
  reenter: 'its code enters it again',
  go: 'sent there by its code',
  reload: 'its state has left the chart',
  restore: 'back where an edit had taken it from',
  exit: 'its sub-machine has reached an exit',
  strategy: 'it has the best score',
  after: 'its time is up',
  when: 'its condition holds',
};

/** The times in the library's reasons, which have four digits and no unit. */
const TIMES =
  /(?<=[^\\]" (?:is cooling down, with|had been kept for|is kept for up to) )[\d.e+-]+/g;

export function narrate(entry: TraceEntry, figure: Figure): string {
  const { kind, path, from, to, cause, label, event, reason } = entry;
  if (kind === 'change' && cause === 'task')
    return `task ${label ?? ''}${reason ? `: ${reason}` : ''}`;
  if (reason !== undefined) return reason.replace(TIMES, (time) => seconds(Number(time)));
  if (to === undefined)
    return path.length ? `it has left ${String(path.at(-1))}` : 'it has stopped';
  const [link] = kind === 'change' ? linksTakenBy(entry, figure) : [];
  if (link?.detail) return link.detail;
  if (from === undefined)
    return path.length ? `${String(path.at(-1))} begins here` : 'it begins here';
  return event === undefined ? (label ?? CAUSES[cause] ?? cause) : `on ${event}`;
}
