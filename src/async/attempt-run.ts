// An attempt that is under way, and how the engine's moments end it.
import { inOwnWords } from '../reasons/internal.js';
import {
  Order,
  Slot,
  addWaiter,
  errorOf,
  isBusy,
  isWithin,
  quote,
  refuse,
  take,
  type Extra,
  type Failure,
  type Machine,
  type Visit,
} from '../seam/index.js';
import { refusal, type Outcome } from './outcome.js';
import type { Followed } from './underway.js';

/** The attempt whose checks a machine is running. */
export const checking = /* @__PURE__ */ new Slot<Machine, Attempt>();

/** One call of `attempt`. It is also the cause of its change. */
export class Attempt implements Followed {
  readonly kind = 'attempt';
  isOver = false;
  private hasArrived = false;
  private readonly failures = new Set<Failure>();

  constructor(
    /** The visit that it leaves. A machine's attempt has none until its turn comes. */
    public source: Visit | undefined,
    readonly next: Visit,
    private readonly resolve: (outcome: Outcome) => void,
    private readonly reject: (error: unknown) => void,
  ) {
    Object.seal(this); // It is known by identity, and Vue puts no proxy around a sealed object.
  }

  /**
   * Inside a step, before hooks run for it. It takes their errors as a caller of `go` would in this
   * step, and as one of `settled()` would later, until the machine has settled after the arrival.
   */
  watchHooks(): void {
    const { machine } = this.next;
    let isOwnStep = true;
    const earlier = addWaiter(machine, (failures, isLate) => {
      if (this.isOver) return false;
      const isOwn = (failure: Failure): boolean =>
        (isLate && isWithin(failure.machine, machine)) ||
        (isOwnStep && !earlier.includes(failure) && areInLine(failure.machine, machine));
      for (const failure of take(failures.filter(isOwn))) this.failures.add(failure);
      isOwnStep = false;
      if (this.hasArrived && (this.failures.size || !isBusy(machine))) this.settle({ ok: true });
      return !this.isOver;
    });
  }

  end(hasArrived: boolean): void {
    const message = `the change to ${quote(this.next.node.name)} was cut short`;
    if (hasArrived) this.hasArrived = true;
    else this.settle(refusal('superseded', message));
  }

  /** For one whose change has yet to begin. */
  supersede(): void {
    if (!this.source) this.end(false);
    else this.settle(refusal('superseded', `${quote(this.source.node.name)} was left first`));
  }

  /** Only the first outcome counts. A refusal is told to those who trace. */
  settle(outcome: Outcome): void {
    if (this.isOver) return;
    const { machine, node } = this.next;
    this.isOver = true;
    if (checking.get(machine) === this) checking.set(machine, undefined);
    if (this.failures.size) this.reject(errorOf(Array.from(this.failures)));
    else this.resolve(outcome);
    if (!outcome.ok) refuse(this.source ?? machine, node, inOwnWords(outcome.message), this);
  }
}

/** Whether one machine is the other, or is around it, and so not beside it. */
function areInLine(one: Machine, other: Machine): boolean {
  return isWithin(one, other) || isWithin(other, one);
}

export const attempting: Extra = {
  order: Order.Async,
  ended(visit) {
    const attempt = checking.get(visit.machine);
    if (attempt?.source === visit) attempt.supersede();
  },
};
