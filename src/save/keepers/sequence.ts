import { brief } from '../../seam/index.js';
import {
  Cursor,
  cursorsOf,
  depthAt,
  scriptsOf,
  setCursors,
  shapeOf,
  type Script,
} from '../../sequence/internal.js';
import type { SavedSequence } from '../format.js';
import type { VisitKeeper } from '../keeper.js';
import { SEQUENCES } from '../kinds.js';
import { misfitIn } from '../level.js';
import { claim, marksOf } from '../match.js';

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

function fits(script: Script, { shape, step, rounds }: SavedSequence): boolean {
  return (
    shape === shapeOf(script) &&
    step <= script.steps.length &&
    rounds.length === depthAt(script, step)
  );
}

export const sequences: VisitKeeper = {
  capture(visit) {
    const scripts = scriptsOf(visit.node);
    if (!scripts.length) return undefined;
    const begun = new Map(cursorsOf(visit).map((cursor) => [cursor.script, captureCursor(cursor)]));
    return {
      sequenceMarks: marksOf(SEQUENCES, scripts),
      sequences: scripts.map((script) => begun.get(script) ?? null),
    };
  },
  fit({ sequenceMarks, sequences: places }, plan) {
    const scripts = scriptsOf(plan.place.node);
    if (!scripts.length && !places) return;
    const owners = claim(SEQUENCES, scripts, plan, sequenceMarks, places ?? []);
    const cursors = scripts.flatMap((script) => {
      const saved = places?.[owners.indexOf(script)];
      if (!saved) return [];
      if (fits(script, saved)) return rebuildCursor(script, saved);
      const problem = `a sequence was at step ${saved.step + 1} of "${brief(saved.shape)}", and its steps are now "${brief(shapeOf(script))}"`;
      throw misfitIn(plan.place, problem, 'Put the steps back as they were');
    });
    plan.parts.push((visit) => {
      setCursors(visit, cursors);
    });
  },
};
