// Gives the states in a trace the names that they have after an edit.
import type { StateId } from 'enum-fsm';
import { everyMove, type Moves } from '../chart/moves';
import type { Figure } from '../figure/model';
import { carryNames } from './carry';
import { narrate, type LogEntry } from './story';

/** Their words are those of a rule as it was then, and name inputs, not states. */
const BY_RULE: readonly LogEntry['cause'][] = ['when', 'after', 'event'];

/** Of the reasons that a chart can give rise to, only this one names a state. */
function alreadyIn(state: string | undefined): string {
  return `already in ${JSON.stringify(state)}`;
}

function carryReason(reason: string, moves: Moves): string {
  const states = everyMove(moves);
  return reason.replaceAll(/already in "(?:[^"\\]|\\.)*"/g, (words) => {
    const [state, namesake] = states.filter(({ old }) => alreadyIn(old.at(-1)) === words);
    return state?.now && !namesake ? alreadyIn(state.now.at(-1)) : words;
  });
}

function renamed(entry: LogEntry, moves: Moves): LogEntry {
  const { path, from, to, cause, label, reason } = entry;
  const ends = [from, to].filter((state) => state !== undefined);
  const now = (state: StateId | undefined): StateId | undefined =>
    state === undefined ? state : carryNames([...path, state], moves, ends).at(-1);
  // An exit's label is the state that the sub-machine has reached.
  const isExit = cause === 'exit' && from !== undefined && label !== undefined;
  return {
    ...entry,
    path: carryNames([...path, ...ends.slice(0, 1)], moves, ends).slice(0, path.length),
    from: now(from),
    to: now(to),
    label: isExit ? String(carryNames([...path, from, label], moves).at(-1)) : label,
    reason: reason && carryReason(reason, moves),
  };
}

/** `figure` is that of the edited chart. Only words that hold an outdated name are written anew. */
export function carryLog(log: readonly LogEntry[], moves: Moves, figure: Figure): LogEntry[] {
  const outdated = everyMove(moves).flatMap(({ old, now }) =>
    now && now.at(-1) !== old.at(-1) ? old.slice(-1) : [],
  );
  return log
    .map((entry) => renamed(entry, moves))
    .map((entry) => {
      const { cause, from, to, reason, why } = entry;
      const isByRule = BY_RULE.includes(cause) && from !== undefined && to !== undefined;
      const isStale =
        reason !== undefined || (!isByRule && outdated.some((name) => why.includes(name)));
      return isStale ? { ...entry, why: narrate(entry, figure) } : entry;
    });
}
