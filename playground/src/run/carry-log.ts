// Gives the states in a trace the names that they have after an edit.
import type { StateId } from 'enum-fsm';
import { movePath, renamesIn, stateMoves, type Moves } from '../chart/moves';
import { ancestorsOf, isWithin, statePath, type Path } from '../chart/path';
import type { Figure } from '../figure/model';
import { narrate, type LogEntry } from './story';

/** Their words are those of a rule as it was then, and name inputs, not states. */
const BY_RULE: readonly LogEntry['cause'][] = ['when', 'after', 'event'];

/** For a name in words, which does not say whose it is. It stays if there are namesakes. */
function nameWithin(at: Path, name: string, moves: Moves): string {
  const [only, other] = stateMoves(moves).filter(
    ({ old }) => isWithin(old, at) && old.at(-1) === name,
  );
  return only?.now && !other ? String(only.now.at(-1)) : name;
}

function renamed(entry: LogEntry, moves: Moves): LogEntry {
  const { machine: at, from, to, cause, label, reason } = entry;
  const machine = at && movePath(at, moves);
  if (!machine) return { ...entry, machine };
  const now = (state: StateId | undefined): StateId | undefined =>
    state === undefined ? state : (movePath(statePath(at, String(state)), moves)?.at(-1) ?? state);
  return {
    ...entry,
    machine,
    path: ancestorsOf(machine),
    from: now(from),
    to: now(to),
    // An exit's label is the state that the sub-machine has reached.
    label:
      label && cause === 'exit'
        ? nameWithin([...statePath(at, String(from)), 'children'], label, moves)
        : label,
    // Of the reasons that a chart can give rise to, only this one names a state.
    reason: reason?.replaceAll(/(?<=already in )"(?:[^"\\\p{Cc}]|\\["\\])*"/gu, (quoted) =>
      JSON.stringify(nameWithin(at, JSON.parse(quoted) as string, moves)),
    ),
  };
}

/** `figure` is that of the edited chart. Only words that hold an outdated name are written anew. */
export function carryLog(
  log: readonly LogEntry[],
  movesFor: (entry: LogEntry) => Moves,
  figure: Figure,
): LogEntry[] {
  return log.map((old) => {
    const entry = renamed(old, movesFor(old));
    const { cause, from, to, reason, why } = entry;
    const isByRule = BY_RULE.includes(cause) && from !== undefined && to !== undefined;
    const isStale =
      reason !== undefined ||
      (!isByRule && renamesIn(movesFor(old)).some((it) => why.includes(it.from)));
    return isStale ? { ...entry, why: narrate(entry, figure) } : entry;
  });
}
