// How sequences attach to the engine.
import { Order, isLive, type Extra, type Visit } from '../seam/index.js';
import { isPaused } from '../stack/internal.js';
import { carries, timeLeft, type Timer } from '../targets/internal.js';
import { Cursor, cursorsOf, firstCursors, setCursors } from './cursor.js';
import { hasOpened } from './leave.js';
import { run } from './run.js';
import { scripts, scriptsOf, type Script } from './steps.js';

export const sequencing: Extra = {
  order: Order.Sequence,
  afterEnter(visit) {
    if (scripts.get(visit.node) === undefined || isPaused(visit)) return;
    // A restored visit has its cursors already, and those wait for the next tick.
    for (const cursor of addCursors(visit, visit.elapsed)) run(cursor, visit);
  },
  afterUpdate(visit) {
    const declared = scripts.get(visit.node);
    if (declared === undefined || !isLive(visit)) return;
    // A sequence that the visit was not entered with begins with this tick.
    if (!hasCursorsFor(visit, declared)) addCursors(visit, visit.elapsed - visit.machine.root.dt);
    for (let cursor = firstCursors.get(visit); cursor !== undefined; cursor = cursor.next)
      if (visit.elapsed >= cursor.wakeAt) run(cursor, visit);
  },
  planning(visit, agenda) {
    const cursors = cursorsOf(visit);
    if (cursors.length < scriptsOf(visit.node).length) agenda.add(0);
    for (const cursor of cursors) {
      const step = cursor.script.steps[cursor.step];
      if (step === undefined) continue;
      if (cursor.duration !== undefined)
        agenda.add(timeLeft(visit, cursor as Timer, carries.get(visit)));
      else if (!cursor.isWaiting || (step.kind === 'go' && hasOpened(step, visit))) agenda.add(0);
      if (step.kind !== 'wait') agenda.needsTicks = true;
    }
  },
  clearing(graph) {
    for (const node of graph.nodes.values())
      for (const script of scriptsOf(node)) script.isDropped = true;
  },
};

function hasCursorsFor(visit: Visit, declared: readonly Script[]): boolean {
  let cursor = firstCursors.get(visit);
  for (let index = 0; index < declared.length; index++) {
    if (cursor === undefined || cursor.script !== declared[index]) return false;
    cursor = cursor.next;
  }
  return true;
}

/** Begins, at this time of the visit, the sequences that have no cursor yet. Returns their cursors. */
function addCursors(visit: Visit, time: number): Cursor[] {
  // Only what begins with the visit gets the head start of its carry.
  const since = time > 0 ? time + (carries.get(visit) ?? 0) : 0;
  const known = new Map(cursorsOf(visit).map((cursor) => [cursor.script, cursor]));
  const all = scriptsOf(visit.node).map((script) => known.get(script) ?? new Cursor(script, since));
  setCursors(visit, all);
  return all.filter(({ script }) => !known.has(script));
}
