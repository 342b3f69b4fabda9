import type { Node } from '../../seam/index.js';
import {
  Cursor,
  cursorsOf,
  depthAt,
  scriptsOf,
  setCursors,
  shapeOf,
  type Script,
} from '../../sequence/internal.js';
import { Fault, amount, flag, is, list, object, or, type Check } from '../checks.js';
import type { SavedSequence } from '../format.js';
import type { Keeper } from '../keeper.js';

function captureCursor({
  script,
  step,
  since,
  duration,
  isWaiting,
  rounds,
}: Cursor): SavedSequence {
  return {
    shape: shapeOf(script),
    step,
    since,
    duration: duration ?? null,
    waiting: isWaiting,
    rounds: rounds.map((left) => (left === Infinity ? null : left)),
  };
}

function rebuildCursor(script: Script, saved: SavedSequence): Cursor {
  const cursor = new Cursor(script, saved.since);
  cursor.step = saved.step;
  cursor.duration = saved.duration ?? undefined;
  cursor.due = saved.since + (saved.duration ?? 0);
  cursor.isWaiting = saved.waiting;
  cursor.rounds = saved.rounds.map((left) => left ?? Infinity);
  return cursor;
}

function isWhole(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0;
}

const roundsLeft = list(or(null, is('a whole number of 0 or more, or null', isWhole)));

const checkSequence: Check = (value, scope, _all, index) => {
  const script = scriptsOf(scope.node as Node)[index as number];
  if (!script) throw new Fault('is a sequence that this machine does not have');
  const shape = shapeOf(script);
  const { length } = script.steps;
  object({
    shape: is(`"${shape}", as the steps of this machine's sequence are`, (it) => it === shape),
    step: is(`a whole number from 0 to ${length}`, (step) => isWhole(step) && step <= length),
    since: amount,
    duration: or(null, amount),
    waiting: flag,
    rounds(rounds, _scope, saved, key) {
      roundsLeft(rounds, scope, saved, key);
      const depth = depthAt(script, saved.step as number);
      if ((rounds as unknown[]).length !== depth)
        throw new Fault(`must have a length of ${depth}, one for each repeat around the step`);
    },
  })(value, scope);
};

export const sequence: Keeper = {
  declares: (node) => scriptsOf(node).length,
  visit: {
    capture(visit, { visits }) {
      // The last visit of a stopped machine is saved too, but its sequences will never go on.
      const sequences = visits.includes(visit) ? cursorsOf(visit).map(captureCursor) : [];
      return sequences.length ? { sequences } : undefined;
    },
    checks: { sequences: or(undefined, list(checkSequence)) },
    rebuild(visit, { sequences = [] }) {
      const scripts = scriptsOf(visit.node);
      const cursors = sequences.map((saved, index) =>
        rebuildCursor(scripts[index] as Script, saved),
      );
      setCursors(visit, cursors);
    },
  },
};
