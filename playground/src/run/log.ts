import type { Machine } from 'enum-fsm';
import { trace, type Trace, type TraceEntry } from 'enum-fsm/inspect';
import type { Moves } from '../chart/moves';
import type { Figure } from '../figure/model';
import { carryLog } from './carry-log';
import { narrate, type LogEntry } from './story';

const LIMIT = 400;

/** A machine's trace, which can be cut back when the scene takes another course. */
export class Log {
  private readonly trace: Trace;
  private entries: LogEntry[] = [];
  private unread = 0;

  constructor(machine: Machine) {
    this.trace = trace(machine);
  }

  /** Causes are put into words at once, so that a later edit of a rule rewrites no history. */
  collect(tick: number, figure: Figure): void {
    const fresh = this.read().map((entry) => ({ ...entry, tick, why: narrate(entry, figure) }));
    if (fresh.length) this.entries = [...this.entries, ...fresh].slice(-LIMIT);
  }

  /** Passes over what a rewind itself has traced. */
  skip(): void {
    this.read();
  }

  /** Gives renamed states their new names. */
  carry(moves: Moves, figure: Figure): void {
    this.entries = carryLog(this.entries, moves, figure);
  }

  cutAfter(tick: number): void {
    this.entries = this.upTo(tick);
  }

  upTo(tick: number): LogEntry[] {
    return this.entries.filter((entry) => entry.tick <= tick);
  }

  private read(): TraceEntry[] {
    const fresh = this.trace.entries.filter(({ index }) => index >= this.unread);
    this.unread = (fresh.at(-1)?.index ?? this.unread - 1) + 1;
    return fresh;
  }
}
