// Ways to let time pass. Each takes a machine and the run's clock, whose `now` it keeps in
// milliseconds, and returns an async `pass(milliseconds)` and perhaps `cancel()`.
import { fastForward, realtime } from 'enum-fsm/timing';
import { vi } from 'vitest';
import { countDownOn, timeSpent, treeAges } from '../../../src/timing/internal.js';
import { flush } from '../../recorder.js';

export const SMALL_TICK = 25;

/** What a tick sets off may need another. Empty ticks see to that, so that all times are exact. */
export function bySmallTicks({ machine, clock, lines }) {
  const tick = async (milliseconds) => {
    for (let known = -1, dt = milliseconds; known < lines.length; dt = 0) {
      known = lines.length;
      clock.now += dt;
      machine.update(dt / 1000);
      await flush();
    }
  };
  return {
    async pass(milliseconds) {
      await tick(0);
      for (let left = milliseconds; left > 0; left -= SMALL_TICK) await tick(SMALL_TICK);
    },
  };
}

export function byFastForward({ machine, clock }, forward = fastForward) {
  // Nothing public tells how far a leap has come while an async exit holds its tree.
  const timer = countDownOn(treeAges, machine, clock, Infinity);
  const start = clock.now;
  Object.defineProperty(clock, 'now', {
    get: () => start + timeSpent(timer) * 1000,
    configurable: true,
  });
  return { pass: (milliseconds) => forward(machine, milliseconds / 1000) };
}

/**
 * Vitest's fake timers put off a delay of 0 by a millisecond, which would reorder equal deadlines.
 * With `every` at 0, it polls until nothing happens, and is then woken a small tick later.
 */
export function byRealtime({ machine, clock, lines, every }, run = realtime) {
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
    cancel: run(machine, { every }),
    async pass(milliseconds) {
      const end = clock.now + milliseconds;
      let wakes = 0;
      let idleWakes = 0;
      // This also meets the timers that are added meanwhile.
      for (const timer of timers) {
        if (timer.at > end) break;
        if (++wakes > 1000) throw new Error('The timer is set again without end.');
        timers.delete(timer);
        clock.now = timer.at;
        const known = lines.length;
        timer.fire();
        await flush();
        idleWakes = known === lines.length ? idleWakes + 1 : 0;
        for (const next of timers)
          if (idleWakes > 1 && next.at === clock.now) next.at += SMALL_TICK;
      }
      clock.now = end;
    },
  };
}
