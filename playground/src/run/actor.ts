import type { Machine } from 'enum-fsm';
import { describe, trace } from 'enum-fsm/inspect';
import { restore, save, type Snapshot } from 'enum-fsm/save';
import { textOf } from '../chart/identity';
import { ancestorsOf, idOf, pathOf } from '../chart/path';
import { figureOfChart } from '../figure/from-chart';
import { figureOfDescription } from '../figure/from-description';
import type { Figure } from '../figure/model';
import { carry, givenBack, restoreParts, type Parts } from './carry';
import { carryLog } from './carry-log';
import type { Editions } from './editions';
import { extended, type Happening } from './log';
import type { LogEntry } from './story';

/** A snapshot, and the number of the chart that it was taken under. It is never rewritten. */
export interface Kept {
  saved: Snapshot;
  edition: number;
}

/** A machine of a scene, followed through the edits of its chart. */
export class Actor {
  figure: Figure;
  /** Its trace in today's names, and as it was written. */
  log: LogEntry[] = [];
  private written: LogEntry[] = [];
  private unread: Happening[] = [];
  private edition = 0;
  /** By a chart's text: the machine just before and after the edit that last replaced that chart. */
  private readonly departures = new Map<string, { was: Kept; left: Kept }>();

  constructor(
    readonly machine: Machine,
    readonly editions: Editions | undefined,
  ) {
    this.figure = figureOfDescription(describe(machine));
    trace(machine, { limit: 1, onEntry: (entry) => this.unread.push(entry) });
  }

  keep(): Kept {
    return { saved: save(this.machine), edition: this.edition };
  }

  collect(tick: number): void {
    const { figure, edition } = this;
    const fresh = this.unread.splice(0).map((entry) => ({ ...entry, edition }));
    if (!fresh.length) return;
    this.log = extended(this.log, fresh, { tick, figure, now: describe(this.machine) });
    this.written = [...this.written, ...this.log.slice(-fresh.length)].slice(-this.log.length);
  }

  cutAfter(tick: number): void {
    this.log = this.log.filter((entry) => entry.tick <= tick);
    this.written = this.written.slice(0, this.log.length);
  }

  /** Throws if the machine was in a state that has since been deleted. */
  returnTo(kept: Kept): void {
    const { machine, editions } = this;
    if (!editions || kept.edition === this.edition) restore(machine, kept.saved);
    else restoreParts(machine, this.recall(editions, kept, true), editions.chart, false);
    this.unread = [];
  }

  /** Goes on under a chart that has just been loaded. `was` is from before that. */
  takeUp(editions: Editions, was: Kept): void {
    this.edition = editions.number;
    this.figure = figureOfChart(editions.chart);
    this.log = carryLog(this.written, (it) => editions.movesFrom(it.edition ?? 0), this.figure);
    const moves = editions.movesFrom(was.edition);
    const [before, recalled] = [carry(was.saved, moves), this.recall(editions, was, false)];
    // The reload has done it all, if everything has kept its place and nothing is given back.
    const hasMoved = moves.some(({ old, now }) => !now || idOf(old) !== idOf(now));
    if (hasMoved || JSON.stringify([...before]) !== JSON.stringify([...recalled])) {
      restoreParts(this.machine, recalled, editions.chart, true);
      this.unread = [];
    }
    const left = this.keep();
    this.departures.set(textOf(editions.at(was.edition)), { was, left });
    for (const [id, part] of carry(left.saved, editions.movesFrom(left.edition))) {
      const { visit, isActive, isLost } = before.get(id) ?? {};
      const [from, to] = [visit?.state, part?.visit?.state];
      if (!isActive || !part?.isActive || (from === to && !isLost)) continue;
      const [machine, cause] = [pathOf(id), isLost ? 'reload' : 'restore'] as const;
      this.unread.push({ kind: 'change', machine, path: ancestorsOf(machine), from, to, cause });
    }
  }

  /** In today's names, and with what was taken by an edit that has since been undone. */
  private recall(editions: Editions, kept: Kept, isPast: boolean): Parts {
    const carried = (it: Kept): Parts => carry(it.saved, editions.movesFrom(it.edition));
    const undone = this.departures.get(textOf(editions.chart));
    return undone && undone.left.edition <= kept.edition
      ? givenBack(carried(kept), carried(undone.left), carried(undone.was), isPast)
      : carried(kept);
  }
}
