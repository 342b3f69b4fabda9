import { Slot, type Visit } from '../seam/index.js';
import { carries } from '../targets/internal.js';
import type { Script } from './steps.js';

/** Where one sequence is in one visit. All that a snapshot needs of it is here. */
export class Cursor {
  /** Nothing happens before the visit has lasted this long. It spares a waiting sequence its tick. */
  wakeAt = 0;
  /** The visit's next sequence. A list, as an array would cost a crowd two more cache misses. */
  next: Cursor | undefined = undefined;
  step = 0;
  /** How long the step takes, once a `wait` or an `over` has been reached. */
  duration: number | undefined = undefined;
  /** With `duration`: when the step ends. */
  due = 0;
  /** Whether the step has been left to wait for another tick. */
  isWaiting = false;
  /** What each `repeat` around the step has left, outermost first. */
  rounds: number[] = [];

  constructor(
    readonly script: Script,
    /** When the step began, counted as a delay of `after` is. */
    public since: number,
  ) {}
}

/** Goes to another step, which has not had to wait. */
export function moveBy(cursor: Cursor, distance: number): true {
  cursor.step += distance;
  cursor.duration = undefined;
  cursor.isWaiting = false;
  cursor.wakeAt = 0;
  return true;
}

export function finish(cursor: Cursor): void {
  moveBy(cursor, cursor.script.steps.length - cursor.step);
  cursor.rounds = [];
}

/** Lets the next step begin now, however early it was due. */
export function dropSpareTime(cursor: Cursor, visit: Visit): void {
  cursor.since = visit.elapsed + (carries.get(visit) ?? 0);
}

export const firstCursors = /* @__PURE__ */ new Slot<Visit, Cursor>();

/** A visit's cursors, in the order of its state's sequences. Those yet to begin have none. */
export function cursorsOf(visit: Visit): Cursor[] {
  const cursors: Cursor[] = [];
  for (let cursor = firstCursors.get(visit); cursor; cursor = cursor.next)
    if (!cursor.script.isDropped) cursors.push(cursor);
  return cursors;
}

export function setCursors(visit: Visit, cursors: readonly Cursor[]): void {
  cursors.forEach((cursor, index) => (cursor.next = cursors[index + 1]));
  firstCursors.set(visit, cursors[0]);
}
