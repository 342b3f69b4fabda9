import type { Machine } from 'enum-fsm';
import type { Chart } from 'enum-fsm/chart';
import { describe, trace } from 'enum-fsm/inspect';
import { restore, save, type Snapshot } from 'enum-fsm/save';
import { movesByName, type Lineage } from '../chart/identity';
import type { Moves } from '../chart/moves';
import { findNamed } from '../chart/names';
import { ancestorsOf, idOf, pathOf, stateNames } from '../chart/path';
import { chartText } from '../chart/text';
import { figureOfChart } from '../figure/from-chart';
import { figureOfDescription } from '../figure/from-description';
import type { Figure } from '../figure/model';
import { carry, givenBack, snapshotOf, type Parts } from './carry';
import { carryLog } from './carry-log';
import { extended, type Happening } from './log';
import type { LogEntry } from './story';

/** A snapshot, and the number of the chart that it was taken under. It is never rewritten. */
export interface Kept {
  saved: Snapshot;
  edition: number;
}

/** The chart that a machine runs, as the scene's code has it, and the versions made of it. */
export interface Source {
  name: string;
  chart: Chart;
  lineage: Lineage;
}

/** A machine of a scene, followed through the edits of its chart. */
export class Actor {
  figure: Figure;
  /** Its trace in today's names, and as it was written. */
  log: LogEntry[] = [];
  private written: LogEntry[] = [];
  private unread: Happening[] = [];
  /** Each chart that it has run. */
  private readonly editions: Chart[];
  /** By a chart's text: the machine just before and after the edit that last replaced that chart. */
  private readonly departures = new Map<string, { was: Kept; left: Kept }>();
  private readonly moves = new Map<number, Moves>();

  constructor(
    readonly machine: Machine,
    readonly source: Source | undefined,
  ) {
    this.editions = source ? [source.chart] : [];
    this.figure = source ? figureOfChart(source.chart) : figureOfDescription(describe(machine));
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
    if (kept.edition === this.edition) restore(this.machine, kept.saved);
    else this.restore(this.recall(kept, true), false);
    this.unread = [];
  }

  /** Goes on under a chart that has just been loaded. `was` is from before that. */
  takeUp(chart: Chart, was: Kept): void {
    const old = chartText(this.chart);
    this.editions.push(chart);
    this.moves.clear();
    this.figure = figureOfChart(chart);
    this.log = carryLog(this.written, ({ edition = 0 }) => this.movesFrom(edition), this.figure);
    const [before, recalled] = [this.carry(was), this.recall(was, false)];
    // A reload is all that it takes, if everything has kept its place.
    const hasMoved = this.movesFrom(was.edition).some(
      ({ old, now }) => idOf(old) !== (now && idOf(now)),
    );
    if (hasMoved || JSON.stringify([...before]) !== JSON.stringify([...recalled])) {
      this.restore(recalled, true);
      // A root that has to start anew forgets what `Default` means.
      const { origin, isLost } = recalled.get(idOf([])) ?? {};
      if (isLost && origin) restore(this.machine, { ...save(this.machine), origin });
      this.unread = [];
    }
    const left = this.keep();
    this.departures.set(old, { was, left });
    for (const [id, part] of this.carry(left)) {
      const { visit, isActive, isLost } = before.get(id) ?? {};
      const [from, to] = [visit?.state, part?.visit?.state];
      if (!isActive || !part?.isActive || (from === to && !isLost)) continue;
      const [machine, cause] = [pathOf(id), isLost ? 'reload' : 'restore'] as const;
      this.unread.push({ kind: 'change', machine, path: ancestorsOf(machine), from, to, cause });
    }
  }

  private get edition(): number {
    return this.editions.length - 1;
  }

  private get chart(): Chart {
    return this.editions.at(-1) as Chart;
  }

  private movesFrom(edition: number): Moves {
    const { chart, lineage } = this.source as Source;
    const old = this.editions[edition] ?? chart;
    // The scene's code starts a machine in a state that it knows by name.
    const moves =
      this.moves.get(edition) ??
      (edition ? lineage.between(old, this.chart) : movesByName(old, this.chart));
    this.moves.set(edition, moves);
    return moves;
  }

  private carry({ saved, edition }: Kept): Parts {
    return carry(saved, this.movesFrom(edition));
  }

  /** As `carry`, and with what an edit had taken that has since been undone. */
  private recall(kept: Kept, isPast: boolean): Parts {
    const undone = this.departures.get(chartText(this.chart));
    return undone && undone.left.edition <= kept.edition
      ? givenBack(this.carry(kept), this.carry(undone.left), this.carry(undone.was), isPast)
      : this.carry(kept);
  }

  private restore(parts: Parts, restart: boolean): void {
    const { machine, chart } = this;
    if (!restart && [...parts.values()].some((part) => part?.isLost && part.isActive))
      throw new Error('A machine was in a state that has been deleted.');
    // Code may spell a name in another way than the chart.
    const { states } = describe(machine);
    const names = stateNames(chart).map(
      (name) => [name, findNamed(states, name)?.name ?? name] as const,
    );
    restore(machine, snapshotOf(parts, chart), { restart, renamed: Object.fromEntries(names) });
  }
}
