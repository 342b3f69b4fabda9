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
}

declare module '../core/records.js' {
  interface VisitRecords {
    parts?: readonly Part[];
  }
}

const NONE: readonly never[] = [];

export function partsOf(visit: Visit): readonly Part[] {
  return visit.records?.parts ?? NONE;
}

export function attach(visit: Visit, part: Part): void {
  recordsOf(visit).parts = [...partsOf(visit), part];
}

export function detach(visit: Visit, part: Part): void {
  recordsOf(visit).parts = partsOf(visit).filter((other) => other !== part);
}

/** The current visits of the machines that run inside this one. */
export function childrenOf(visit: Visit): readonly Visit[] {
  const parts = visit.records?.parts;
  if (!parts) return NONE;
  const visits: Visit[] = [];
  for (const part of parts) {
    for (const child of part.children ?? NONE)
      if (child.running && child.visit) visits.push(child.visit);
  }
  return visits;
}
