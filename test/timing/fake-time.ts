import { createFSM } from 'enum-fsm';
import { rules } from 'enum-fsm/rules';
import { afterEach, beforeEach, vi } from 'vitest';

export function useFakeTime() {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void (vi.restoreAllMocks(), vi.useRealTimers()));
}

export const pass = (seconds) => vi.advanceTimersByTimeAsync(seconds * 1000);
export const machine = (options) => createFSM({ initial: 'a', ...options });

/** Lets time pass without any timer firing, as in a frozen tab. */
export function freezeFor(seconds) {
  const now = performance.now.bind(performance);
  vi.spyOn(performance, 'now').mockReturnValue(now() + seconds * 1000);
}

/** Goes from `a` to `b` after a second. */
export function timed(options) {
  const fsm = machine(options);
  rules(fsm).after('a', 1, 'b');
  return fsm;
}
