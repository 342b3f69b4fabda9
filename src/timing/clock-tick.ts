// One tick of a clock, of which each visit gets only the part that it was there for.
import { visitAbove } from '../nest/internal.js';
import {
  Order,
  Slot,
  holdOf,
  type Cause,
  type Extra,
  type Machine,
  type Visit,
} from '../seam/index.js';
import { clockTickOf, stamp, type ClockState, type ClockTick } from './stamps.js';

/** When a visit began or resumed. One that has no stamp was there before the clock. */
const beginnings = /* @__PURE__ */ new Slot<Visit, number>();

export class Tick implements ClockTick {
  /** An async exit has interrupted it, so the rest of it runs late. */
  wasHeld = false;

  constructor(
    readonly start: number,
    readonly end: number,
  ) {}

  shareOf(machine: Machine, since: number | undefined): number {
    let from = Math.max(this.start, since ?? this.start);
    for (let above = visitAbove(machine); above; above = visitAbove(above.machine))
      from = Math.max(from, beginnings.get(above) ?? from);
    return Math.max(this.end - from, 0);
  }

  /** Does a part of this tick. What an async exit puts off until later is still a part of it. */
  run(root: Machine, clock: ClockState, part: () => void): void {
    const earlierHold = holdOf(root);
    clock.tick = this;
    try {
      part();
    } finally {
      clock.tick = undefined;
      const hold = holdOf(root);
      if (hold && hold !== earlierHold) {
        this.wasHeld = true;
        hold.resume = this.run.bind(this, root, clock, hold.resume);
      }
    }
  }
}

export const sharing: Extra = {
  order: Order.Clock,
  spreads: true,
  changed(machine, _from, cause) {
    if (machine.visit) beginnings.set(machine.visit, beginningOf(machine, cause));
  },
  beforeTick(machine) {
    giveShare(machine.visit as Visit);
  },
  afterUpdate: giveShare, // Again, as its children have had theirs meanwhile.
};

/** Now, but for two cases in which the clock itself makes the change. */
function beginningOf(machine: Machine, { kind }: Cause): number | undefined {
  const tick = clockTickOf(machine);
  if (tick instanceof Tick && !tick.wasHeld) {
    // The time that the tick's hooks take is lateness too. Without it, a cycle of timers would drift.
    if (kind === 'after' || kind === 'sequence') return tick.end;
    // Its `state` has been the initial one ever since the clock began.
    if (kind === 'start' && machine.root === machine) return tick.start;
  }
  return stamp(machine);
}

function giveShare(visit: Visit): void {
  const { machine } = visit;
  const tick = clockTickOf(machine);
  if (tick) machine.root.dt = tick.shareOf(machine, beginnings.get(visit));
}
