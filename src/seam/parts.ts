import type { Machine } from '../core/machine.js';
import { recordsOf } from '../core/records.js';
import type { Visit } from '../core/visit.js';

/** Something that an extra attaches to a visit or departure, and that lives as long as it does. */
export interface Part {
  /** Runs after the update hooks. */
  tick(dt: number): void;
  /** Runs before the exit hooks. */
  end(): void;
  /** The machines that the part runs, if any. */
  readonly children?: readonly Machine[];
  /** A linked list, because an array would cost each tick of a crowd two more cache misses. */
  next: Part | undefined;
}

declare module '../core/records.js' {
  interface VisitRecords {
    firstPart?: Part;
  }
}

function partsOf(visit: Visit): Part[] {
  const parts: Part[] = [];
  for (let part = visit.records?.firstPart; part; part = part.next) parts.push(part);
  return parts;
}

export function attach(visit: Visit, part: Part): void {
  const last = visit.records?.firstPart && partsOf(visit).at(-1);
  if (last) last.next = part;
  else recordsOf(visit).firstPart = part;
}

/** The part keeps its link, so a tick that is at it goes on to the next. */
export function detach(visit: Visit, part: Part): void {
  const before = partsOf(visit).find(({ next }) => next === part);
  if (before) before.next = part.next;
  else recordsOf(visit).firstPart = part.next;
}

export function tickParts(visit: Visit, dt: number): void {
  const { phase } = visit;
  // A part can have the visit leave, which skips the rest of its tick.
  for (
    let part = visit.records?.firstPart;
    part !== undefined && visit.phase === phase;
    part = part.next
  )
    part.tick(dt);
}

/** The current visits of the machines that run inside this one. */
export function childrenOf(visit: Visit): Visit[] {
  const visits: Visit[] = [];
  for (let part = visit.records?.firstPart; part; part = part.next) {
    for (const child of part.children ?? [])
      if (child.running && child.visit) visits.push(child.visit);
  }
  return visits;
}
