// An attempt that is under way, and how the engine's moments end it.
import { inOwnWords } from '../reasons/internal.js';
import {
  Order,
  Slot,
  quote,
  refuse,
  type Cause,
  type Extra,
  type Machine,
  type Visit,
} from '../seam/index.js';
import { refusal, type Outcome } from './outcome.js';

/** The attempt that a machine is making, from its first check to its arrival. */
export const underway = /* @__PURE__ */ new Slot<Machine, Attempt>();

/** One call of `attempt`. It is also the cause of its change, by which it knows the arrival. */
export class Attempt implements Cause {
  readonly kind = 'attempt';
  /** Its checks have passed, and it waits for the arrival. */
  isChanging = false;
  isSettled = false;
  private resolve!: (outcome: Outcome) => void;
  readonly outcome = new Promise<Outcome>((resolve) => (this.resolve = resolve));

  constructor(
    /** The visit that it leaves. A machine's attempt has none until its turn comes. */
    public source: Visit | undefined,
    readonly next: Visit,
  ) {
    Object.seal(this); // It is known by identity, and Vue puts no proxy around a sealed object.
  }

  /** Only the first outcome counts. A refusal is told to those who trace. */
  settle(outcome: Outcome): void {
    if (this.isSettled) return;
    const { machine, node } = this.next;
    this.isSettled = true;
    if (underway.get(machine) === this) underway.set(machine, undefined);
    this.resolve(outcome);
    if (outcome.ok) return;
    const obstacle = inOwnWords(outcome.message);
    refuse(this.source ?? machine, node, obstacle, this);
  }

  supersede(): void {
    const { source, next, isChanging } = this;
    const message =
      source && !isChanging
        ? `${quote(source.node.name)} was left first`
        : `the change to ${quote(next.node.name)} was cut short`;
    this.settle(refusal('superseded', message));
  }
}

export const attempting: Extra = {
  order: Order.Attempt,
  ended(visit) {
    const attempt = underway.get(visit.machine);
    if (attempt?.source === visit && !attempt.isChanging) attempt.supersede();
  },
  changed(machine, _from, cause) {
    const attempt = underway.get(machine);
    if (attempt === cause) attempt.settle({ ok: true });
    else if (attempt?.isChanging) attempt.supersede();
  },
  forget(machine) {
    underway.get(machine)?.supersede();
  },
};
