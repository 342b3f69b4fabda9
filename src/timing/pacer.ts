// Runs one tree on the host's timers: gives it time as that passes, and wakes it at its deadlines.
import { inStep, leaveUnhandled, requireDrain, type Machine, type Visit } from '../seam/index.js';
import { agendaOf } from './agenda.js';
import { credit } from './credit.js';
import { LONGEST_DELAY, clocks, realTime, type Pace } from './stamps.js';

/** In milliseconds. It keeps a delay such as 100.00000000000001 from being rounded up to 101. */
const ROUNDING = 1e-6;

/** All calls of `realtime` on one root share one. Its times are those of `performance.now()`. */
export class Pacer implements Pace {
  isTicking = false;
  fresh = 0;
  /** The option `every` of each call that is in force. */
  private readonly users = new Set<{ readonly every: number }>();
  /** Up to when the tree has been given its time, and has been ticked. */
  private creditedAt = 0;
  private tickedAt = 0;
  private dueAt = Infinity;
  /** When the next tick is, for a state that needs ticks. */
  private pollAt = Infinity;
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** Whether the step under way may have moved a deadline. */
  private isStale = false;

  constructor(private readonly root: Machine) {}

  get isActive(): boolean {
    return this.users.size > 0;
  }

  /** Returns the function that takes this user away again. */
  join(every: number): () => void {
    const user = { every };
    if (!this.isActive) this.creditedAt = this.tickedAt = performance.now();
    this.around(() => this.users.add(user));
    return () => {
      if (!this.users.has(user)) return;
      this.credit();
      this.users.delete(user);
      if (this.isActive) return;
      clearTimeout(this.timer);
      this.dueAt = this.pollAt = Infinity;
      const clock = clocks.get(this.root);
      if (clock) clock.last = realTime();
    };
  }

  /** Gives the tree the time up to now, so that what begins next gets none of that. */
  credit(newcomer?: Visit): void {
    if (!this.isActive) return;
    const now = performance.now();
    const time = (now - this.creditedAt) / 1000;
    this.creditedAt = now;
    if (!this.root.running) this.tickedAt = now;
    else if (time > 0) credit(this.root, time, newcomer);
  }

  /** A deadline that has passed comes before a request, whose caller does not get its errors. */
  catchUp(isRequest?: boolean): void {
    if (this.isTicking) return;
    this.credit();
    if (!isRequest || this.creditedAt < this.dueAt) return;
    try {
      this.tick();
    } catch (error) {
      leaveUnhandled(error);
    }
  }

  tick(): void {
    this.credit();
    const dt = Math.max(this.creditedAt - this.tickedAt, 0) / 1000;
    this.tickedAt = this.creditedAt;
    this.dueAt = this.pollAt = Infinity;
    this.isTicking = true;
    try {
      if (this.root.running) this.root.update(dt);
    } finally {
      this.isTicking = false;
    }
  }

  around(action: () => void): void {
    this.credit();
    action();
    if (!this.isActive) return;
    try {
      inStep(
        this.root,
        () => {
          this.markStale();
        },
        true,
      );
    } catch (error) {
      leaveUnhandled(error); // It is that of a timer's guard.
    }
  }

  /** Inside a step. */
  markStale(): void {
    this.isStale = this.isActive;
    if (this.isStale) requireDrain(this.root);
  }

  /** At the end of a step: sets the one timer anew, or clears it if nothing is waited for. */
  plan(): void {
    if (!this.isStale) return;
    this.isStale = false;
    const { next, needsTicks } = agendaOf(this.root);
    clearTimeout(this.timer);
    if (!this.isActive) return;
    const every = Math.min(...Array.from(this.users, (user) => user.every));
    this.dueAt = this.creditedAt + next * 1000 - ROUNDING;
    this.pollAt = needsTicks
      ? Math.min(this.pollAt, this.creditedAt + every * 1000 - ROUNDING)
      : Infinity;
    const delay = Math.min(this.dueAt, this.pollAt) - performance.now();
    if (delay === Infinity) return;
    this.timer = setTimeout(
      () => {
        this.tick();
      },
      Math.ceil(Math.min(Math.max(delay, 0), LONGEST_DELAY * 1000)),
    );
  }
}
