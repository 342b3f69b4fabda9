// Ways to let time pass. Each takes a machine and the run's clock, whose `now` it keeps in
// milliseconds, and returns `pass(milliseconds)` and perhaps `cancel()`.
import { fastForward, realtime } from 'enum-fsm/timing';
import { vi } from 'vitest';

export const SMALL_TICK = 25;

/** Sets the clock by the ticks that a root gets. */
function countTicks(fsm, clock) {
  fsm.on('*', { update: ({ dt }) => (clock.now += dt * 1000) });
}

/** What a tick sets off may need another. Empty ticks see to that, so that all times are exact. */
export function bySmallTicks({ fsm, machine, clock, lines }) {
  const tick = (milliseconds) => {
    let known = lines.length;
    machine.update(milliseconds / 1000);
    while (known < lines.length) {
      known = lines.length;
      machine.update(0);
    }
  };
  countTicks(fsm, clock);
  return {
    pass(milliseconds) {
      tick(0);
      for (let left = milliseconds; left > 0; left -= SMALL_TICK) tick(SMALL_TICK);
    },
  };
}

export function byFastForward({ fsm, machine, clock }, forward = fastForward) {
  countTicks(fsm, clock);
  return { pass: (milliseconds) => forward(machine, milliseconds / 1000) };
}

/** Vitest's fake timers put off a delay of 0 by a millisecond, which would reorder equal deadlines. */
export function byRealtime({ machine, clock }, run = realtime) {
  const timers = new Set();
  vi.stubGlobal('performance', { now: () => clock.now });
  vi.stubGlobal('clearTimeout', (timer) => timers.delete(timer));
  vi.stubGlobal('setTimeout', (fire, delay) => {
    if (timers.size) throw new Error('A second timer is set.');
    const timer = { fire, at: clock.now + delay };
    timers.add(timer);
    return timer;
  });
  return {
    cancel: run(machine),
    pass(milliseconds) {
      const end = clock.now + milliseconds;
      let wakes = 0;
      // This also meets the timers that are added meanwhile.
      for (const timer of timers) {
        if (timer.at > end) break;
        if (++wakes > 1000) throw new Error('The timer is set again without end.');
        timers.delete(timer);
        clock.now = timer.at;
        timer.fire();
      }
      clock.now = end;
    },
  };
}
