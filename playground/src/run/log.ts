// Puts a machine's trace into words, and finds the region that each entry is from.
import type { Description, TraceEntry } from 'enum-fsm/inspect';
import type { Path } from '../chart/path';
import { boxNamed, linksTakenBy } from '../figure/links';
import type { Figure } from '../figure/model';
import { activeIn } from './activity';
import { narrate, type LogEntry } from './story';

const LIMIT = 400;

/** An entry, as a game may send it. */
export type Happening = Pick<LogEntry, 'kind' | 'path' | 'cause'> & Partial<LogEntry>;

/**
 * `now` describes the machine after these entries. Causes are put into words at once, so that a
 * later edit of a rule rewrites no history.
 */
export function extended(
  old: readonly LogEntry[],
  entries: readonly Happening[],
  { tick, figure, now }: { tick: number; figure: Figure; now: Description },
): LogEntry[] {
  const log = [...old];
  const active = activeIn(figure, now);
  for (const entry of entries) {
    const { from, to, label, event, reason } = entry;
    const index = (log.at(-1)?.index ?? -1) + 1;
    const whole = { ...entry, from, to, label, event, reason, index, time: 0 };
    const machine = entry.machine ?? machineOf(whole, figure, log, active);
    log.push({ ...whole, tick, machine, why: narrate(whole, figure) });
  }
  return log.slice(-LIMIT);
}

/** An entry names no region. Where several could be meant, each sign narrows them down. */
function machineOf(
  entry: TraceEntry,
  top: Figure,
  log: LogEntry[],
  active: string[],
): Path | undefined {
  const { kind, path, from, to } = entry;
  const stateIn = ({ path: at }: Figure): LogEntry['to'] =>
    log.findLast((it) => it.kind === 'change' && String(it.machine) === String(at))?.to;
  const signs: ((figure: Figure) => unknown)[] = [
    (figure) => [from, to].every((state) => state === undefined || boxNamed(figure, state)),
    (figure) => stateIn(figure) === from,
    (figure) => active.includes(boxNamed(figure, kind === 'change' ? to : from)?.id ?? ''),
    (figure) => linksTakenBy(entry, top).some((link) => figure.links.includes(link)),
  ];
  let figures = [top];
  for (const name of path) figures = figures.flatMap((it) => boxNamed(it, name)?.children ?? []);
  for (const sign of signs)
    if (figures.length > 1 && figures.some(sign)) figures = figures.filter(sign);
  return figures[0]?.path;
}
