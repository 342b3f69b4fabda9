// Runs one tree on the host's timers: gives it time as that passes, and wakes it at its deadlines.
import {
  Slot,
  inStep,
  requireDrain,
  withoutCaller,
  type Machine,
  type Visit,
} from '../seam/index.js';
import type { Pace } from '../targets/internal.js';
import { agendaOf, forEachActive } from './agenda.js';
import { passTime } from './ages.js';
import { follow } from './followers.js';

/** In milliseconds. It keeps a delay such as 100.00000000000001 from being rounded up to 101. */
const ROUNDING = 1e-6;
/** Timers fire at once for a longer one. */
const LONGEST_DELAY = 2 ** 31 - 1;

/** When a visit began or resumed, which may be long after its step did. */
export const beginnings = /* @__PURE__ */ new Slot<Visit, number>();

/** All calls of `realtime` on one root share one. Its times are those of `performance.now()`. */
export class Pacer implements Pace {
  /** The option `every` of each call that is in force. */
  readonly users = new Set<{ readonly every: number }>();
  private readonly self = new WeakRef(this);
  /** Up to when the tree has been given its time. */
  private countedAt = performance.now();
  private dueAt = Infinity;
  /** When the next tick is, for a state that needs ticks. */
  private pollAt = Infinity;
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** Whether a deadline may have moved since the timer was set. */
  private isStale = false;

  constructor(private readonly root: Machine) {}

  lagOf(visit?: Visit): number {
    const since = Math.max(this.countedAt, (visit && beginnings.get(visit)) ?? 0);
    return Math.max(performance.now() - since, 0) / 1000;
  }

  /** Gives the tree the time up to now. */
  count(): void {
    const now = performance.now();
    const timeSince = (then = -Infinity): number => Math.max(now - then, 0) / 1000;
    passTime(this.root, timeSince(this.countedAt), (visit) => timeSince(beginnings.get(visit)));
    this.countedAt = now;
  }

  /** A deadline that has passed comes before a request, whose caller does not get its errors. */
  catchUp(isRequest?: boolean): void {
    this.count();
    this.root.dt = 0; // What begins now is in no tick, and gets no lateness from one.
    if (isRequest && this.isStale) this.review();
    if (isRequest && this.countedAt >= this.dueAt) withoutCaller(this.tick);
  }

  markStale(): void {
    this.isStale = true;
    requireDrain(this.root);
  }

  /** For an edit of the description, which is looked at once it is complete. */
  outdate(): void {
    if (!this.isStale) this.sleep(0, this.wakeForEdit);
    this.isStale = true;
  }

  /** It has taken the place of a tick, which frequent edits must not put off for ever. */
  private readonly wakeForEdit = (): void => {
    this.catchUp(true);
    if (this.countedAt >= this.pollAt) this.tick();
  };

  review(): void {
    withoutCaller(() => inStep(this.root, this.markStale.bind(this), true));
  }

  /** At the end of a step: sets the one timer anew, or clears it if nothing is waited for. */
  plan(): void {
    if (!this.isStale) return;
    this.isStale = false;
    forEachActive(this.root, ({ machine }) => {
      follow(machine.graph, this.self);
    });
    const { next, needsTicks } = agendaOf(this.root);
    const every = Math.min(...Array.from(this.users, (user) => user.every));
    const inSeconds = (time: number): number => this.countedAt + time * 1000 - ROUNDING;
    this.dueAt = inSeconds(next);
    this.pollAt = needsTicks ? Math.min(this.pollAt, inSeconds(every)) : Infinity;
    this.sleep(Math.min(this.dueAt, this.pollAt) - performance.now(), this.tick);
  }

  sleep(delay: number, wake = this.tick): void {
    clearTimeout(this.timer);
    if (delay < Infinity && this.users.size)
      this.timer = setTimeout(wake, Math.ceil(Math.min(Math.max(delay, 0), LONGEST_DELAY)));
  }

  /** Its time has been given already, so it hands no lateness on. */
  private readonly tick = (): void => {
    this.dueAt = this.pollAt = Infinity;
    if (this.root.running) this.root.update(0);
  };
}
