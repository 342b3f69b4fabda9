import type { Machine } from 'enum-fsm';
import { trace, type Trace, type TraceEntry } from 'enum-fsm/inspect';

/** A trace entry, with the scene's step in place of the machine's time, which no rewind resets. */
export interface LogEntry extends TraceEntry {
  tick: number;
}

const LIMIT = 400;

/** A machine's trace, which can be cut back when the scene takes another course. */
export class Log {
  private readonly trace: Trace;
  private entries: LogEntry[] = [];
  private unread = 0;

  constructor(machine: Machine) {
    this.trace = trace(machine);
  }

  get hasNews(): boolean {
    return (this.trace.entries.at(-1)?.index ?? -1) >= this.unread;
  }

  collect(tick: number): void {
    const fresh = this.read().map((entry) => ({ ...entry, tick }));
    if (fresh.length) this.entries = [...this.entries, ...fresh].slice(-LIMIT);
  }

  /** Passes over what a rewind itself has traced. */
  skip(): void {
    this.read();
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
