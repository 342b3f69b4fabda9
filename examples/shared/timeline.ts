import { setImmediate as nextTurn } from 'node:timers/promises';
import { trace, type TraceEntry } from 'enum-fsm/inspect';
import type { Simulation } from './simulation.js';

/** Something that the script does at a given time. A string that it returns is shown as a note. */
export type Cue = readonly [time: number, input: string, act: () => unknown];

export interface Line {
  readonly time: number;
  /** The input of that frame, or else who changed, where there are several actors. */
  readonly subject: string;
  readonly note?: string;
  readonly entry?: TraceEntry;
}

const DT = 1 / 60;
const CAUSES: Partial<Record<string, string>> = {
  after: 'timer',
  sequence: 'sequence',
  strategy: 'best score',
};

/** Runs a simulation from a script, and returns what was pressed and what changed. */
export async function play(
  simulation: Simulation<unknown>,
  seconds: number,
  script: readonly Cue[] = [],
): Promise<Line[]> {
  const { actors } = simulation;
  const lines: Line[] = [];
  // A frame's changes are held back, so that they come after its input.
  const changes: Omit<Line, 'time'>[] = [];
  for (const { name, machine } of actors) {
    const subject = actors.length > 1 ? name : '';
    trace(machine, { onEntry: (entry) => changes.push({ subject, entry }) });
  }
  for (let frame = 0; frame < seconds / DT; frame++) {
    const time = frame * DT;
    for (const [at, subject, act] of script) {
      if (Math.round(at / DT) !== frame) continue;
      const note = act();
      lines.push({ time, subject, note: typeof note === 'string' ? `(${note})` : '' });
    }
    simulation.step(DT);
    await nextTurn(); // Async hooks go on between frames, as they do in a browser.
    for (const change of changes.splice(0)) lines.push({ time, ...change });
  }
  return lines;
}

function inWords({ kind, path, from, to, cause, label, event, reason }: TraceEntry): string {
  const indent = '  '.repeat(path.length);
  if (kind !== 'change') return `${indent}(${reason ?? ''})`;
  const change =
    from === undefined ? `start in ${String(to)}` : `${String(from)} → ${String(to ?? 'stop')}`;
  const why = cause === 'event' ? `on ${String(event)}` : (label ?? CAUSES[cause] ?? '');
  return `${(indent + change).padEnd(28)}${why}`;
}

/** Prints one row per change. An input shares its row with the change that it caused. */
export function print(lines: readonly Line[], heading: string): void {
  const rows: [time: string, subject: string, change: string][] = [['time', heading, 'change']];
  for (const { time, subject, note = '', entry } of lines) {
    if (entry?.path.length && entry.cause === 'stop') continue; // The parent's change says as much.
    const last = rows.at(-1);
    const stamp = time.toFixed(2);
    if (entry && !subject && last?.[0] === stamp && !last[2]) last[2] = inWords(entry);
    else rows.push([stamp, subject, entry ? inWords(entry) : note]);
  }
  const width = Math.max(...rows.map(([, subject]) => subject.length));
  const text = rows.map(([time, subject, change]) =>
    `${time.padStart(6)}  ${subject.padEnd(width)}  ${change}`.trimEnd(),
  );
  console.log(text.join('\n'));
}
