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
import {
  clockTickOf,
  clocks,
  paces,
  realTime,
  stamp,
  type ClockState,
  type ClockTick,
} from './stamps.js';

/** When a visit began or resumed. One that has no stamp was there before the clock. */
const beginnings = /* @__PURE__ */ new Slot<Visit, number>();

/** The stretches of real time that a visit was active for until a pause, and has not been given. */
interface Arrears {
  /** They lapse if this is cancelled, as all time since its last tick does. */
  readonly clock: ClockState;
  readonly spans: [from: number, to: number][];
  givenBy?: ClockTick;
}

const arrears = /* @__PURE__ */ new Slot<Visit, Arrears>();

export class Tick implements ClockTick {
  /** An async exit has interrupted it, so the rest of it runs late. */
  wasHeld = false;

  constructor(
    readonly start: number,
    readonly end: number,
  ) {}

  shareOf(visit: Visit | undefined, since = -Infinity): number {
    let share = Math.max(this.end - Math.max(this.start, since, activeSince(visit)), 0);
    const owed = visit && arrears.get(visit);
    if (owed?.clock.count && (owed.givenBy ??= this) === this)
      for (const [from, to] of owed.spans) share += Math.max(to - Math.max(from, since), 0);
    return share;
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
  pausing(visit) {
    const clock = clocks.get(visit.machine.root);
    if (!clock?.count || paces.get(visit.machine.root)?.isActive) return;
    const earlier = arrears.get(visit);
    const spans = earlier?.clock === clock && !earlier.givenBy ? earlier.spans : [];
    spans.push([Math.max(clock.last, activeSince(visit)), realTime()]);
    arrears.set(visit, { clock, spans });
  },
  beforeTick(machine) {
    giveShare(machine.visit as Visit);
  },
  afterUpdate: giveShare, // Again, as its children have had theirs meanwhile.
};

/** When the latest of a visit and those around it began or resumed. */
function activeSince(visit: Visit | undefined): number {
  let since = -Infinity;
  for (let level = visit; level; level = visitAbove(level.machine))
    since = Math.max(since, beginnings.get(level) ?? since);
  return since;
}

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
  if (tick) machine.root.dt = tick.shareOf(visit, undefined);
}
